// Records what a release leaves in a browser, and its server's backup, for released.spec.ts:
//   RELEASE=<its checkout, after `make run`> npx playwright test --config e2e/released
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  chooseShortMatch,
  continueLater,
  INSTANT,
  openReady,
  play,
  signIn,
  start,
  stored,
  waiting,
  winOffline,
} from "../player";
import { test } from "../server";
import { cardsAt, filesOf, finalTotals, USERNAME } from "./device";

test.use({ checkout: process.env.RELEASE });

async function loseOffline(page: Page) {
  await start(page, "expert");
  expect(await play(page), "This deal was won by chance. Record again.").toBe(false);
  await page.getByTestId("go-home").click();
}

async function stopInMidHand(page: Page, level: string, most: number) {
  await start(page, level);
  await play(page, { most });
  const address = new URL(page.url()).hash;
  await continueLater(page);
  return address;
}

async function ticketIsHeldBy(page: Page, username: string | null) {
  const owners = async () => (await stored(page, "tickets")).map(({ owner }) => owner.username);
  await expect.poll(owners).toContain(username);
}

test("record a device that an account and then a guest have played on", async ({
  page,
  context,
  server,
}) => {
  // A win on the ticket of a database that is then lost is rejected.
  await openReady(page);
  await context.setOffline(true);
  await winOffline(page);
  const database = server.newDatabase();
  await server.start(database);
  await context.setOffline(false);
  await signIn(page, USERNAME);
  await page.getByTestId("rejected-result").waitFor();
  await page.reload({ waitUntil: "networkidle" });
  await ticketIsHeldBy(page, USERNAME);

  await context.setOffline(true);
  await winOffline(page);
  await context.setOffline(false);
  await waiting(page, 0);
  const addresses = [await stopInMidHand(page, "normal", 6)];

  await context.setOffline(true);
  await winOffline(page, "expert");
  await loseOffline(page);
  addresses.push(await stopInMidHand(page, "easy", 5), await stopInMidHand(page, "expert", 34));
  await chooseShortMatch(page);
  addresses.push(await stopInMidHand(page, "normal", 9));
  const unfinished = [];
  const look = async (address: string) => {
    unfinished.push({ address, cards: await cardsAt(page, address) });
    await continueLater(page);
  };
  await page.route("**/sync/results", (route) => route.abort());
  await context.setOffline(false);
  for (const address of addresses) await look(address);

  await page.getByTestId("account").click();
  await page.getByTestId("logout").click();
  await ticketIsHeldBy(page, null);
  await page.getByLabel("Play on this device").check();
  await winOffline(page, "normal");
  await loseOffline(page);
  await look(await stopInMidHand(page, "normal", 20));
  await waiting(page, 4);

  const { origins } = await context.storageState({ indexedDB: true });
  const { version } = await (await fetch(`${server.url}/api/v1/info`)).json();
  const [files, backup] = [filesOf(version), join(server.folder, "backup.db")];
  server.run(["backup", backup], database);

  // The release plays on, so that a later page can be held to the same endings.
  await page.goto(INSTANT);
  await signIn(page, USERNAME, "login");
  for (const match of unfinished.filter(({ address }) => address.startsWith("#/device/"))) {
    const moves = async () =>
      (await stored(page, "matches")).find(({ id }) => match.address.endsWith(id)).moves;
    const before = await moves();
    await cardsAt(page, match.address);
    const won = await play(page);
    const rest = (await moves()).slice(before.length);
    match.ending = { moves: rest, won, totals: await finalTotals(page) };
    await page.getByTestId("go-home").click();
  }

  const [{ localStorage, indexedDB }] = origins;
  const recording = JSON.stringify({ storage: { localStorage, indexedDB }, unfinished });
  writeFileSync(files.browser, `${recording}\n`, { flag: "wx" });
  writeFileSync(files.backup, gzipSync(readFileSync(backup), { level: 9 }), { flag: "wx" });
});
