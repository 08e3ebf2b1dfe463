// The screens that load a list or keep a place: the leaderboard, record, review and help.
import { expect, type Page, type Route } from "@playwright/test";
import {
  INSTANT,
  loseAnswer,
  newName,
  openReady,
  play,
  signIn,
  skipToTheEnd,
  stage,
  start,
  waiting,
  winOffline,
} from "./player";
import { test } from "./server";

const BOARD = "**/leaderboard?*";
const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const chosen = (page: Page, name: string) =>
  expect(page.getByRole("radio", { name, exact: true })).toBeChecked();
const scrolled = (page: Page) => page.evaluate(() => scrollY);
const wake = (page: Page) => page.evaluate(() => dispatchEvent(new Event("online")));

/** A board of sixty, named for the period that was asked for. The caller is fortieth. */
function crowd(route: Route) {
  const query = new URL(route.request().url()).searchParams;
  const all = Array.from({ length: 60 }, (_, place) => ({
    rank: place + 1,
    username: `${query.get("period")} ${place + 1}`,
    points: 600 - 10 * place,
    wins: 60 - place,
    offline_wins: place % 2,
    best: 20,
  }));
  const limit = Number(query.get("limit"));
  const first = query.has("around") ? 39 - Math.floor(limit / 2) : Number(query.get("offset"));
  return route.fulfill({
    json: { entries: all.slice(first, first + limit), total: 60, me: all[39] },
  });
}

test.use({ viewport: { width: 320, height: 568 } });

test("the leaderboard shows only what was asked for, recovers, and keeps its place", async ({
  page,
}) => {
  const [table, failure] = [page.getByTestId("leaderboard"), page.getByTestId("load-failed")];
  let answer = crowd;
  await page.route(BOARD, (route) => answer(route));
  await page.goto(INSTANT);
  await signIn(page, newName());
  await page.goto(`${INSTANT}#/board`);
  await expect(table).toContainText("all 1");

  const asked = new Promise<Route>((resolve) => {
    answer = async (route) => resolve(route);
  });
  await choose(page, "Week");
  await expect(page.getByRole("status")).toHaveText("Loading…");
  await expect(table).toHaveCount(0);
  answer = (route) => route.fulfill({ status: 503, json: { code: "server_busy" } });
  await (await asked).abort();
  await expect(failure).toContainText("The server is busy");
  answer = crowd;
  await expect(table).toContainText("week 1");
  await expect(failure).toHaveCount(0);

  await page.getByRole("button", { name: "Next" }).click();
  await expect(table).toContainText("week 26");
  await page.mouse.wheel(0, 500);
  await expect.poll(() => page.evaluate(() => history.state.kept.scroll)).toBe(500);
  await page.reload();
  await chosen(page, "Week");
  await expect(table).toContainText("week 26");
  await expect.poll(() => scrolled(page)).toBe(500);

  await page.goto(`${INSTANT}#/help`);
  await chosen(page, "Rules");
  expect(await scrolled(page)).toBe(0);
  await choose(page, "Tips");
  await page.reload();
  await chosen(page, "Tips");
  await page.goBack();
  await expect(table).toContainText("week 26");
  await expect.poll(() => scrolled(page)).toBe(500);

  await page.getByLabel("Around me").check();
  await expect(page.locator(".own")).toBeInViewport({ ratio: 1 });
});

test("a load is retried on waking, but not while it is under way or once it has been left", async ({
  page,
}) => {
  const tries: Route[] = [];
  const putOff = (route: Route) =>
    route.fulfill({
      status: 429,
      headers: { "Retry-After": "3600" },
      json: { code: "rate_limited" },
    });
  await page.route(BOARD, (route) => void tries.push(route));
  await page.goto(`${INSTANT}#/board`);
  await expect.poll(() => tries).toHaveLength(1);
  await putOff(tries[0]);
  await page.getByTestId("load-failed").waitFor();
  await wake(page);
  await expect.poll(() => tries).toHaveLength(2);
  await wake(page);
  await page.getByRole("button", { name: "Try again" }).click();
  await putOff(tries[1]);
  await page.getByTestId("load-failed").waitFor();

  await page.goto(`${INSTANT}#/review/online/none`);
  await wake(page);
  await expect(page.getByRole("alert")).toHaveText("That match could not be found.");
  await expect(page.getByRole("button", { name: "Try again" })).toHaveCount(0);
  expect(tries).toHaveLength(2);
});

test("the record lists each match once, with or without the server, and leads to its review", async ({
  page,
  context,
}) => {
  const lines = page.getByTestId("played");
  await openReady(page);
  await page.getByTestId("open-record").click();
  await expect(page.getByText("You are a guest")).toBeVisible();
  await expect(page.getByText("No finished matches at this level yet.")).toBeVisible();
  await page.goBack();
  await signIn(page, newName());
  await openReady(page);

  await context.setOffline(true);
  await winOffline(page, "normal");
  await page.getByLabel(/^Practice/).check();
  await start(page, "normal");
  await skipToTheEnd(page);
  await page.getByTestId("go-home").click();
  await page.getByTestId("open-record").click();
  await chosen(page, "Normal");
  await expect(lines).toHaveText([/Practice/, /^Won.*Waiting to upload/]);
  await expect(page.getByRole("alert")).toHaveText("The server cannot be reached just now.");

  await page.route("**/sync/results", (route) => route.abort());
  const { lost } = await loseAnswer(page, "**/sync/results");
  await context.setOffline(false);
  await lost;
  await page.reload();
  await expect(lines).toHaveText([/Practice/, /^Won.*\+30/]);
  await waiting(page, 1);
  await page.unroute("**/sync/results");
  await wake(page);
  await waiting(page, 0);
  await expect(lines).toHaveText([/Practice/, /^Won.*\+30/]);
  const points = page.getByRole("row", { name: "Ranking points" }).getByRole("cell");
  await expect(points).toHaveText(["0", "30", "0"]);

  await choose(page, "Expert");
  await page.reload();
  await chosen(page, "Expert");
  await choose(page, "Normal");
  await context.setOffline(true);
  await page.reload();
  await lines.last().click();
  await expect(page.getByTestId("review").locator(".chip")).toHaveCount(52);
  await context.setOffline(false);

  await page.route("**/me/*", (route) =>
    route.fulfill({ status: 401, json: { code: "not_signed_in" } }),
  );
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText("Sign in again");
  await expect(lines).toHaveCount(2);
});

test("a tapped mark's cards come into sight, and a reload keeps the trick", async ({ page }) => {
  await openReady(page);
  await stage(page, "win");
  await play(page);
  await page.getByTestId("open-review").click();
  await page.getByTestId("review").waitFor();
  const mark = page.getByTestId("mark").last();
  for (const [width, height] of [
    [320, 568],
    [667, 340],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    await mark.click();
    await expect(page.getByTestId("review")).toBeInViewport({ ratio: 1 });
  }
  const place = page.getByTestId("review").getByRole("heading");
  const before = await place.innerText();
  await page.reload();
  await expect(place).toHaveText(before);
  await expect(page.getByTestId("advice")).toBeVisible();
});
