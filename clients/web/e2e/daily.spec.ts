// The daily deal, from a pasted link and from the first screen.
import { expect, type Page } from "@playwright/test";
import { printedBy } from "../../js/tests/python";
import { continueLater, hand, INSTANT, PASSWORD, PLAYABLE, play, sightings, start } from "./player";
import { test } from "./server";

/** Two zones with one time of day and a day between them, and no midnight within the hour. */
const [ZONE, NEXT_DAYS_ZONE] =
  new Date().getUTCHours() === 11 ? ["Etc/GMT+10", "Etc/GMT-14"] : ["Etc/GMT+12", "Etc/GMT-12"];
/** Of these, the staged score of 1 beats ten. */
const RIVALS = [0, 1, 7, 12, 18, 19, 22, 26, 26, 31, 40, 55];

const written = (day: string) => new Date(day).toLocaleDateString("es", { timeZone: "UTC" });

function requestsForScores(page: Page): string[] {
  const requests: string[] = [];
  page.on("request", (request) => {
    if (request.method() === "GET" && request.url().includes("/v1/daily"))
      requests.push(request.url());
  });
  return requests;
}

test("a pasted link invites, and the try ends beside par and the day's scores", async ({
  page,
  context,
  server,
}) => {
  const database = server.newDatabase();
  await server.start({ ...database, HEARTS_TIMEZONE: ZONE });
  const { today } = await server.call("GET", "/daily");
  const words = [database.HEARTS_DATA_DIR, today, ...RIVALS.map(String)];
  const { hands, score, total, par } = await printedBy("tests.support.staged_day", ...words);
  expect([hands.length, score, total]).toEqual([5, 1, 27]);
  const part = (id: string) => page.getByTestId(id);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);

  await page.goto(`${INSTANT}#/daily`);
  await expect(part("daily-board")).toContainText("rival 1");
  await page.reload();
  await expect(part("start-daily")).toHaveText("Play");
  await expect(part("mark-par")).toHaveCount(0);
  const notices = await sightings(page, "[data-testid=notice-rules]");
  await start(page, "daily");
  await expect(page.locator("h1")).toHaveText(`Hand 1 of 4Daily deal of ${written(today)}`);
  await expect(part("hint")).toHaveCount(0);
  expect(await notices()).toEqual([expect.stringContaining("one try")]);

  const moves = hands.slice(0, 4).flat();
  await play(page, { moves, most: moves.length });
  await expect(part("tie")).toContainText(`Your daily score stays ${score},`);
  await part("next-hand").click();
  await page.getByRole("button", { name: "Menu" }).click();
  await expect(part("expiry")).toContainText("first four hands would still count");
  await page.keyboard.press("Escape");
  await play(page, { moves: hands[4] });

  await expect(part("daily-par")).toHaveText(`${par}`);
  await expect(part("daily-score")).toHaveText(`${score}`);
  await expect(part("daily-beaten")).toContainText("10 of 12");
  await expect(part("daily-streak")).toContainText("1");
  await expect(part("mark-own")).toHaveText(`You ${score}`);
  await expect(part("match-result")).toContainText("no ranking points");
  for (const id of ["play-again", "share-match"]) await expect(part(id)).toHaveCount(0);
  await part("share-daily").click();
  await expect(part("share-daily")).toContainText("opied");
  const pasted = (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
  expect(pasted).toContain("Players I beat: 10 of 12");
  expect(pasted.at(-1)).toBe(`${server.url}/daily`);
  await part("board-next").click();
  await expect(part("daily-board").locator("tbody tr")).toHaveText([
    "(2)You (not listed)1",
    "11rival 1140",
    "12rival 1255",
  ]);

  // The account gave its own try up, so the guest's score cannot be a second one.
  const account = { username: "Dara", password: PASSWORD };
  const { access_token } = await server.call("POST", "/auth/register", account);
  const { id } = await server.call("POST", "/daily", undefined, access_token);
  await server.call("DELETE", `/matches/${id}`, undefined, access_token);
  await part("sign-in").click();
  for (const [name, value] of Object.entries(account))
    await page.locator(`input[name=${name}]`).fill(value);
  await part("login").click();
  await expect(part("daily-gave-way")).toBeVisible();
  await expect(part("daily-left")).toBeVisible();
  await expect(part("share-daily")).toHaveCount(0);

  const requests = requestsForScores(page);
  await page.reload();
  await expect(part("start-daily")).toContainText("Done for today");
  expect(requests).toEqual([]);
  await part("start-daily").click();
  await expect(part("daily-left")).toBeVisible();
});

test("a try needs the network, waits past midnight, and warns before it is given up", async ({
  page,
  server,
}) => {
  const database = server.newDatabase();
  await server.start({ ...database, HEARTS_TIMEZONE: ZONE });
  const { today: first } = await server.call("GET", "/daily");
  const [part, requests] = [(id: string) => page.getByTestId(id), requestsForScores(page)];
  await page.goto("/?lang=km&speed=instant");
  for (const size of [
    { width: 320, height: 568 },
    { width: 360, height: 640 },
  ]) {
    await page.setViewportSize(size);
    for (const name of ["easy", "normal", "expert", "daily"])
      await expect(part(`start-${name}`)).toBeInViewport({ ratio: 1 });
  }
  await page.getByRole("button", { name: "English" }).click();
  for (const label of [/^Practice/, /on this device \(/]) await page.getByLabel(label).check();

  await page.route("**/v1/daily", (route) => route.abort(), { times: 1 });
  await part("start-daily").click();
  await expect(part("daily-refused")).toContainText("needs the network");
  await start(page, "daily");
  await expect(part("mode")).toHaveAttribute("data-online", "true");
  await expect(part("hint")).toHaveCount(0);
  await play(page, { most: 2 });
  const held = await hand(page);
  await continueLater(page);
  await start(page, "daily");
  expect(await hand(page)).toEqual(held);
  await continueLater(page);

  await server.start({ ...database, HEARTS_TIMEZONE: NEXT_DAYS_ZONE });
  await page.reload();
  await expect(part("resume")).toContainText(`Continue · Daily deal of ${written(first)}`);
  await expect(part("resume")).not.toContainText("House rules");
  await part("resume").click();
  await page.locator(PLAYABLE).first().waitFor();
  expect(await hand(page)).toEqual(held);
  expect(requests).toEqual([]);
  await page.getByRole("button", { name: "Menu" }).click();
  await part("leave").click();
  await expect(page.getByRole("dialog")).toContainText("one try at this deal, with no score");
  await part("confirm-leave").click();
  await expect(part("daily-date")).toHaveText(written(first));
  await expect(part("daily-left")).toBeVisible();
  await part("day-before").click();
  await expect(part("daily-missed")).toBeVisible();
  await expect(part("daily-empty")).toBeVisible();

  for (const [day, why] of [
    ["2999-01-01", "has not come yet"],
    ["2026-02-30", "not a real day"],
    ["yesterday", "not a real day"],
  ]) {
    await page.evaluate((day) => location.assign(`#/daily/${day}`), day);
    await expect(page.getByRole("alert")).toContainText(why);
    await part("daily-today").click();
    await expect(part("start-daily")).toHaveText("Play");
  }

  // The first screen has seen no scores, and learns of the spent try only at the tap.
  await start(page, "daily");
  await continueLater(page);
  await page.getByRole("button", { name: "Leave the match" }).click();
  await part("confirm-leave").click();
  await expect(part("resume")).toHaveCount(0);
  await part("start-daily").click();
  await expect(part("daily-left")).toBeVisible();
});
