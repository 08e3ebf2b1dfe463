// Shared matches, the rating, refused names and bans.
import { expect, type Page } from "@playwright/test";
import { operate } from "../../js/tests/operator";
import {
  elsewhere,
  INSTANT,
  newName,
  openReady,
  PASSWORD,
  play,
  signIn,
  start,
  startOnline,
  waiting,
} from "./player";
import { test } from "./server";

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const open = (page: Page, route: string) => page.goto(`${INSTANT}#/${route}`);

async function makeLink(page: Page, button = "share-match") {
  await page.getByTestId(button).click();
  await expect(page.getByRole("dialog")).toContainText("all four hands, the players' names");
  await page.getByTestId("make-link").click();
  return page.getByTestId("replay-link").inputValue();
}

test.use({ viewport: { width: 320, height: 568 } });

test("a link opens at the shared trick for a stranger, who becomes no guest, until it is taken back", async ({
  page,
  browser,
  server,
}) => {
  const name = newName();
  await openReady(page);
  const guest = await elsewhere(page, server);
  const { id } = await guest.call("POST", "/matches", { difficulty: "easy", rules: { hands: 2 } });
  await signIn(page, name);
  await open(page, `match/${id}`);
  await play(page, { isReckless: true });
  await page.getByTestId("open-review").click();
  await choose(page, "2");
  await page.getByRole("button", { name: "Next" }).click();
  const cards = await page.locator(".chips").allTextContents();
  const link = await makeLink(page, "share-moment");
  const [, token] = /\/replay\/(\w+)\?hand=2&trick=1$/.exec(link);

  const stranger = await browser.newPage({ locale: "en", serviceWorkers: "block" });
  const replay = stranger.getByTestId("review");
  await stranger.goto(link);
  await expect(replay).toContainText("Hand 2 · Trick 1");
  expect(await stranger.locator(".chips").allTextContents()).toEqual(cards);
  await expect(replay.locator(".name")).toHaveText([name, "West", "North", "East"]);
  await expect(stranger.getByTestId("try-again")).toHaveCount(0);
  await stranger.goto(`${server.url}/#/replay/${token}។/x/99`);
  await expect(replay).toContainText("Hand 1 · Trick 13");

  await page.getByRole("button", { name: "Close" }).click();
  await open(page, "record");
  await page.getByTestId("played").click();
  await page.getByTestId("share-match").click();
  await page.getByTestId("take-link-back").click();
  await expect(page.getByRole("dialog")).toContainText("No link of yours");
  const player = () => stranger.evaluate(() => localStorage["hearts.user"]);
  expect(await player()).toBeUndefined();
  await stranger.reload();
  await expect(stranger.getByTestId("replay-gone")).toContainText("taken back");
  await stranger.getByTestId("go-home").click();
  await expect.poll(player).toContain('"guest":true');
  await stranger.close();
});

test("today's deal is not offered for sharing, and the record names it", async ({
  page,
  server,
}) => {
  await openReady(page);
  const { id } = await (await elsewhere(page, server)).call("POST", "/daily");
  await open(page, `match/${id}`);
  await play(page);
  await open(page, "record");
  await expect(page.getByTestId("played")).toContainText("Daily deal");
  await page.getByTestId("played").click();
  await expect(page.getByText("can be shared from tomorrow")).toBeVisible();
  await expect(page.getByRole("button", { name: /Share/ })).toHaveCount(0);
});

test("a rated match shows its change, which the record charts and the board explains", async ({
  page,
  server,
}) => {
  await openReady(page);
  const guest = await elsewhere(page, server);
  const before = await guest.call("GET", "/me/rating");
  await startOnline(page, "expert");
  await play(page, { isReckless: true });
  const { rating } = await guest.call("GET", "/me/rating");
  const { bot_ratings, provisional_matches } = await server.call("GET", "/info");
  const toPlay = `Matches to go: ${provisional_matches - 1}.`;
  const change = page.getByTestId("rating-change");
  await expect(change).toHaveAttribute("data-change", `${rating - before.rating}`);
  await expect(change).toContainText(`Rating ${rating}`);
  await expect(change).toContainText(toPlay);

  await open(page, "record");
  const panel = page.getByTestId("rating");
  await expect(panel.getByRole("img")).toHaveAccessibleName(`${before.rating}, ${rating}`);
  await expect(panel).toContainText(`Expert ${bot_ratings.expert}`);
  // Reckless play all but always loses, and the Expert's line would then flatten the player's.
  if (rating <= before.rating) await expect(panel.locator(".anchor")).toHaveText(["Normal"]);

  await open(page, "board");
  await choose(page, "Rating");
  await expect(page.getByText("Nobody is listed yet")).toBeVisible();
  await expect(page.getByTestId("not-listed")).toContainText(`${rating}. Provisional. ${toPlay}`);
  await expect(page.getByTestId("not-listed")).toContainText("Sign in to be listed");
  await page.route("**/ratings?*", (route) => {
    const rank = 1 + Number(new URL(route.request().url()).searchParams.get("offset"));
    const entries = [{ rank, username: `player ${rank}`, rating: 2000 - rank, matches: 30 }];
    return route.fulfill({ json: { entries, total: 26, me: null } });
  });
  await choose(page, "Ranking points");
  await choose(page, "Rating");
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByTestId("leaderboard")).toContainText("player 26197430");
});

test("a refused name and a ban are told truly, and a waiting match is shared once it can upload", async ({
  page,
  server,
}) => {
  const name = `nary ${Date.now()}`;
  const submit = async (username: string, way: string) => {
    await page.locator("input[name=username]").fill(username);
    await page.locator("input[name=password]").fill(PASSWORD);
    await page.getByTestId(way).click();
  };
  await openReady(page);
  await page.getByTestId("account").click();
  await submit("--", "register");
  await expect(page.getByRole("alert")).toHaveText("A name needs a letter or a digit.");
  await submit("Computer", "register");
  await expect(page.getByRole("alert")).toContainText("The game uses that name itself");
  await submit(name, "register");
  await page.getByTestId("logout").waitFor();

  await page.route("**/sync/results", (route) => route.abort());
  await page.route("**/matches", (route) => route.abort(), { times: 1 });
  await start(page, "expert");
  await play(page, { isReckless: true });
  await page.getByTestId("open-review").click();
  await expect(page.getByText("once it has uploaded")).toBeVisible();
  const review = page.url();

  await open(page, "");
  await startOnline(page);
  await operate(server, "ban", name);
  await page.getByTestId("sign-in-again").click();
  await submit(name, "login");
  await expect(page.getByRole("alert")).toHaveText("This account has been banned.");
  await waiting(page, 1);

  await operate(server, "ban", name, "--undo");
  await page.unroute("**/sync/results");
  await submit(name, "login");
  await page.getByTestId("hand").waitFor();
  await page.goto(review);
  const [, token] = /replay\/(\w+)$/.exec(await makeLink(page));
  expect((await server.call("GET", `/replays/${token}`)).players[0].name).toBe(name);
});
