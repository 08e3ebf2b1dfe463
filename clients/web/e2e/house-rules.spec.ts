import { expect, type Page } from "@playwright/test";
import {
  elsewhere,
  INSTANT,
  newName,
  openReady,
  PLAYABLE,
  play,
  sightings,
  signIn,
  signOut,
  start,
  startOnline,
  stored,
} from "./player";
import { test } from "./server";

const numbers = async (page: Page, selector: string) =>
  (await page.locator(selector).allInnerTexts()).map((text) => Number(text.replace("−", "-")));

test("house rules are in plain sight, belong to whoever chose them, and reach the server", async ({
  page,
  server,
}) => {
  const chosen = page.getByTestId("open-rules");
  await page.setViewportSize({ width: 320, height: 568 });
  await openReady(page);
  await chosen.click();
  await page.getByTestId("preset-short").check();
  await page.getByTestId("rules-done").click();
  await page.reload();
  await expect(chosen).toHaveText("Rules: Short match");
  for (const part of [chosen, page.getByTestId("start-expert").getByText("Unranked")])
    await expect(part).toBeInViewport({ ratio: 1 });

  await startOnline(page, "normal");
  await expect(page.getByTestId("mode")).toContainText("House rules");
  const [match] = await (await elsewhere(page, server)).matches();
  expect(match).toMatchObject({ ranked: false, rules: { target: 50 } });
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "How to play" }).click();
  await expect(page.getByRole("dialog")).toContainText("when someone reaches 50.");
  await page.goBack();

  const name = newName();
  await signIn(page, name);
  await signOut(page);
  await expect(chosen).toHaveText("Rules: Standard");
  await signIn(page, name, "login");
  await page.getByRole("button", { name: "Back to the standard rules" }).click();
  await expect(page.getByTestId("start-expert")).toContainText("+100");
});

test("offline, one hand with the Jack and no pass is marked, scored and never queued", async ({
  page,
  context,
}) => {
  await openReady(page);
  await context.setOffline(true);
  await page.getByTestId("open-rules").click();
  await page.getByTestId("preset-jack").check();
  await page.getByTestId("open-switches").click();
  await page.getByLabel("After some hands").check();
  for (let hands = 4; hands > 1; hands--) await page.getByRole("button", { name: "Fewer" }).click();
  await page.getByLabel("Never").check();
  await page.getByTestId("rules-done").click();

  await start(page);
  await expect(page.getByRole("heading")).toContainText("Hand 1 of 1");
  await expect(page.getByTestId("confirm-pass")).toHaveCount(0);

  // South is dealt six diamonds with the Jack, and so may play it by the eighth trick.
  const [saved] = await stored(page, "matches");
  await stored(page, "matches", { ...saved, seed: "3".repeat(64) });
  await page.reload();
  const jack = page.locator("[data-card=JD]");
  await expect(jack.getByTestId("bonus")).toBeVisible();
  await expect(jack).toHaveAccessibleName("Jack of diamonds, worth −10");
  await page.getByTestId("hint").click();
  await expect(page.getByTestId("notice-hint")).toContainText("plays to win, not for points");
  while ((await jack.getAttribute("class")) === "barred") await play(page, { most: 1 });
  await play(page, { moves: ["JD"], most: 1 });
  await page.getByTestId("last-trick").click();
  await expect(page.locator("[data-played=JD]").getByTestId("bonus")).toBeVisible();
  const taker = await page.locator("dialog .winning").getAttribute("data-seat");
  await page.keyboard.press("Escape");
  await expect(page.getByTestId(`seat-${taker}`).getByLabel("took the Jack")).toBeVisible();

  await play(page);
  const totals = await numbers(page, "[data-testid=standings] b");
  const rows = await page.getByTestId("score-sheet").locator("tbody tr").count();
  const moons = await page.locator("[data-testid=score-sheet] .icon-moon").count();
  expect(totals.reduce((sum, total) => sum + total)).toBe(16 * rows + 52 * moons);
  expect(await stored(page, "results")).toEqual([]);

  await page.getByTestId("open-review").click();
  await expect(page.getByTestId("review").getByLabel("worth −10")).toHaveClass(/bonus/);
  await page.goBack();

  await page.getByTestId("play-again").click();
  await expect(page.getByRole("heading")).toContainText("Hand 1 of 1");
});

test("a friend is shown the table's rules in the waiting room and from the menu", async ({
  page: host,
  browser,
  baseURL,
}) => {
  await host.goto(`${INSTANT}#/friends`);
  await host.getByTestId("open-rules").click();
  await host.getByTestId("open-switches").click();
  await host.getByLabel("Shooter −26").check();
  await host.getByLabel("The Queen of spades breaks hearts").uncheck();
  await host.getByTestId("rules-done").click();
  await host.getByTestId("make-table").click();

  const friend = await browser.newPage({ baseURL, serviceWorkers: "block" });
  const link = await host.getByTestId("table-link").inputValue();
  await friend.goto(link + INSTANT.slice(1));
  const lines = friend.getByTestId("house-rules").getByRole("listitem");
  const expected = ["Moon: the shooter −26", "Only a heart breaks hearts"];
  await expect(lines).toHaveText(expected);
  const notices = await sightings(friend, "[data-testid=notice-rules]");
  await host.getByTestId("start-now").click();
  await expect(friend.locator(PLAYABLE)).toHaveCount(13);
  await expect.poll(notices).toEqual([expected.join(" · ")]);
  await friend.reload();
  await expect(friend.locator(PLAYABLE)).toHaveCount(13);
  expect(await friend.getByTestId("notice-rules").count()).toBe(0);
  await friend.getByRole("button", { name: "Menu" }).click();
  await friend.getByTestId("show-rules").click();
  await expect(lines).toHaveText(expected);
  await friend.close();
});
