import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { ROOT } from "../../js/tests/python";
import {
  continueLater,
  hand,
  INSTANT,
  leave,
  newName,
  nextWin,
  openPlain,
  openReady,
  PLAYABLE,
  play,
  sightings,
  signIn,
  skipToTheEnd,
  start,
  stored,
  waiting,
  winOffline,
} from "./player";
import { test } from "./server";

async function openSignedIn(page: Page) {
  const name = newName();
  await openReady(page);
  await signIn(page, name);
  await page.reload();
  await expect(page.getByTestId("offline-ready")).toBeVisible();
  return name;
}

test("wins at all three levels with the server stopped count once it is back", async ({
  page,
  server,
}) => {
  const name = await openSignedIn(page);
  await server.stop();
  await page.reload();
  for (const level of ["easy", "normal", "expert"]) await winOffline(page, level, { whole: true });
  await page.getByTestId("open-help").click();
  await expect(page.getByText("Follow suit")).toBeVisible();
  await page.goBack();
  await waiting(page, 3);
  await server.start();
  await waiting(page, 0);
  await page.getByTestId("open-board").click();
  await expect(page.locator(".own")).toContainText(`${name}3 offline140`);
});

test("a killed tab resumes its match, and a result is stored before it is shown", async ({
  page,
  context,
  server,
}) => {
  await openReady(page);
  await context.setOffline(true);
  const moves = await nextWin(page);
  await start(page);
  await play(page, { moves, most: moves.length - 1 });
  const held = await hand(page);
  await page.close();

  const second = await context.newPage();
  // The browser takes a moment to let go of a closed tab's locks.
  await second.goto("/icon.svg");
  await expect
    .poll(() => second.evaluate(async () => (await navigator.locks.query()).held))
    .toEqual([]);
  await second.goto("/?lang=en&speed=slow");
  await expect.poll(() => hand(second)).toEqual(held);
  const badgesAtTable = await sightings(second, ".table [data-testid=pending-results]");
  await second.locator(PLAYABLE).click();
  await expect.poll(badgesAtTable).toHaveLength(1);
  await second.close();

  await context.setOffline(false);
  const [third, name] = [await context.newPage(), newName()];
  await third.goto(INSTANT);
  await waiting(third, 1);
  await signIn(third, name);
  await waiting(third, 0);
  expect(await server.pointsOf(name)).toBe(10);
});

test("a network that hangs gives an offline match, whose win counts once", async ({
  page,
  server,
}) => {
  const name = await openSignedIn(page);
  server.process.kill("SIGSTOP");
  await page.reload();
  await winOffline(page, "easy", { whole: true }).finally(() => server.process.kill("SIGCONT"));
  await waiting(page, 0);
  expect(await server.pointsOf(name)).toBe(10);
});

test("over plain HTTP the open tab plays offline", async ({ page, context, server }) => {
  const name = newName();
  await openPlain(page, server.port);
  expect(await page.evaluate(() => [isSecureContext, "serviceWorker" in navigator])).toEqual([
    false,
    false,
  ]);
  await signIn(page, name);
  await openPlain(page, server.port);
  await expect(page.getByTestId("account")).toHaveText(name);
  await context.setOffline(true);
  await winOffline(page, "easy", { whole: true });
  await context.setOffline(false);
  await waiting(page, 0);
  expect(await server.pointsOf(name)).toBe(10);
});

test("an update of the page waits for the match, and loses nothing", async ({ page, server }) => {
  const name = await openSignedIn(page);
  await page.getByLabel("Play on this device").check();
  const moves = await nextWin(page, "normal");
  await start(page, "normal");
  await play(page, { moves, most: 20 });

  const newer = join(server.folder, "newer");
  cpSync(join(ROOT, "app/page/built"), newer, {
    recursive: true,
    filter: (path) => !/\.(gz|br)$/.test(path),
  });
  appendFileSync(join(newer, "index.html"), '<meta name="newer">');
  const worker = readFileSync(join(newer, "sw.js"), "utf8");
  writeFileSync(join(newer, "sw.js"), worker.replace(/(index\.html",revision:")/, "$1newer"));
  await server.start({ HEARTS_PAGE_DIR: newer });
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting))
    .toBe(true);
  await page.reload();
  await play(page, { moves: moves.slice(20), most: 10 });
  await expect(page.locator("meta[name=newer]")).toHaveCount(0);

  await continueLater(page);
  await expect(page.locator("meta[name=newer]")).toHaveCount(1);
  await page.getByTestId("resume").click();
  expect(await play(page, { moves: moves.slice(30) })).toBe(true);
  await waiting(page, 0);
  expect(await server.pointsOf(name)).toBe(30);
});

test("version 1's weights are not downloaded, but outlast an update for a match that needs them", async ({
  page,
  context,
  server,
}) => {
  const built = join(ROOT, "app/page/built");
  const weights = readdirSync(join(built, "assets")).find((name) => /^weights-1.*bin$/.test(name));
  const worker = readFileSync(join(built, "sw.js"), "utf8");
  expect(worker).toContain("weights-2");
  expect(worker).not.toContain(weights);

  // The worker as it was when these weights were the newest.
  const older = join(server.folder, "older");
  cpSync(built, older, { recursive: true, filter: (path) => !/\.(gz|br)$/.test(path) });
  writeFileSync(join(older, "earlier-bots.js"), "");
  writeFileSync(
    join(older, "sw.js"),
    worker.replace('{url:"', `{url:"assets/${weights}",revision:null},$&`),
  );
  await server.start({ HEARTS_PAGE_DIR: older });
  await openReady(page);
  await server.start();
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => void navigator.serviceWorker.ready.then((each) => each.update()));
  await reloaded;
  await expect
    .poll(() => page.evaluate(async (url) => !(await caches.match(url)), `assets/${weights}`))
    .toBe(true);

  await server.stop();
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  const terms = { owner: null, difficulty: "expert", bots: 1, practice: false, ticket: null };
  await stored(page, "matches", {
    id: "old",
    seed: "1".repeat(64),
    moves: [],
    startedAt: 1,
    ...terms,
  });
  await page.reload();
  await page.getByTestId("resume").click();
  await play(page, { most: 3 });
  expect(await hand(page)).toHaveLength(11);
});

test("an empty record between two good results is set aside with its reason", async ({
  page,
  context,
  server,
}) => {
  const name = await openSignedIn(page);
  await context.setOffline(true);
  await winOffline(page);
  await winOffline(page);
  const [first] = await stored(page, "results");
  await stored(page, "results", { id: `${first.id}0` });
  await context.setOffline(false);
  await expect(page.getByTestId("rejected-result")).toContainText("Its record is damaged.");
  await waiting(page, 0);
  expect(await server.pointsOf(name)).toBe(20);
});

test("a win waits for its own account, whoever signs in meanwhile", async ({
  page,
  context,
  server,
}) => {
  const [winner, other] = [await openSignedIn(page), newName()];
  await context.setOffline(true);
  await winOffline(page);
  await page.getByTestId("account").click();
  await page.getByTestId("logout").click();
  await context.setOffline(false);
  await signIn(page, other);
  await page.reload({ waitUntil: "networkidle" });
  await waiting(page, 1);
  await page.getByTestId("account").click();
  await page.getByTestId("logout").click();
  await signIn(page, winner, "login");
  await waiting(page, 0);
  expect([await server.pointsOf(winner), await server.pointsOf(other)]).toEqual([10, 0]);
});

test("a wrong clock, an ended sign-in and a lost answer each leave one win, dated by the server", async ({
  page,
  context,
  server,
}) => {
  await page.clock.setSystemTime(Date.now() + 365 * 86_400_000);
  const name = await openSignedIn(page);
  await context.setOffline(true);
  await winOffline(page);
  await context.clearCookies();
  await page.reload();
  await context.setOffline(false);
  await expect(page.getByText("Your sign-in has ended.")).toBeVisible();
  await waiting(page, 1);
  await page.route("**/sync/results", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await signIn(page, name, "login");
  await waiting(page, 0);
  const { entries } = await (await fetch(`${server.url}/api/v1/leaderboard?period=day`)).json();
  expect(entries).toContainEqual(expect.objectContaining({ username: name, wins: 1 }));
});

test("with full storage the player is told, and the win still uploads", async ({
  page,
  context,
  server,
}) => {
  const name = await openSignedIn(page);
  await context.setOffline(true);
  const moves = await nextWin(page);
  await start(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  expect(await play(page, { moves })).toBe(true);
  await expect(page.getByRole("alert")).toContainText("cannot save");
  await context.setOffline(false);
  await waiting(page, 0);
  expect(await server.pointsOf(name)).toBe(10);
});

test("two tabs never share an index, a ticket is renewed early, and a left match is not sent", async ({
  page,
  context,
}) => {
  await openReady(page);
  await page.getByLabel("Play on this device").check();
  const [ticket] = await stored(page, "tickets");
  await stored(page, "tickets", { ...ticket, next: 950 });
  const second = await context.newPage();
  await openReady(second);
  await expect.poll(async () => (await stored(page, "tickets")).length).toBeGreaterThan(1);
  await Promise.all([start(page), start(second)]);
  const indexes = (await stored(page, "matches")).map((match) => match.ticket.index);
  expect(indexes.sort()).toEqual([950, 951]);
  await leave(page);
  await expect(page.getByTestId("resume")).toHaveCount(1);
  expect(await stored(page, "results")).toEqual([]);
});

test("with no ticket the player is told that the match is unranked, and nothing is queued", async ({
  page,
  context,
}) => {
  await page.route("**/sync/tickets", (route) => route.abort());
  const weights = page.waitForResponse(/weights/);
  await page.goto(INSTANT);
  await (await weights).finished();
  await context.setOffline(true);
  await expect(page.getByTestId("no-ticket")).toBeVisible();
  await expect(page.getByTestId("offline-ready")).toHaveCount(0);
  await start(page);
  await expect(page.getByTestId("mode")).toContainText("Unranked");
  await skipToTheEnd(page);
  expect(await stored(page, "results")).toEqual([]);
});

test("the page can be installed", async ({ page }) => {
  await openReady(page);
  const browser = await page.context().newCDPSession(page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data);
  expect(display).toBe("standalone");
  for (const { src } of icons)
    expect((await page.request.get(src)).headers()["content-type"]).toBe("image/png");
});

test("a first visit on a network that drops files ends up ready to play offline", async ({
  page,
  context,
}) => {
  const drops = new Map<string, number>();
  await context.route(/engine-|weights-/, (route) => {
    const asker = `${route.request().serviceWorker() ? "worker" : "page"} ${route.request().url().split("?")[0]}`;
    drops.set(asker, (drops.get(asker) ?? 0) + 1);
    return drops.get(asker) === 1 ? route.abort() : route.continue();
  });
  await openReady(page);
  await context.setOffline(true);
  // A tap may come just as the page's own download fails.
  do {
    await page.getByTestId("start-expert").click();
    await page.locator(PLAYABLE).or(page.getByRole("alert")).first().waitFor();
  } while (!(await page.locator(PLAYABLE).count()));
  expect(drops.size).toBeGreaterThan(1);
});
