// Hints, undo, the review and trying again. No test here knows what the Expert will choose.
import { expect, type Page } from "@playwright/test";
import {
  hand,
  newName,
  openReady,
  PLAYABLE,
  play,
  signIn,
  signOut,
  stage,
  start,
  startOnline,
  stored,
} from "./player";
import { test } from "./server";

async function chooseFourHands(page: Page) {
  await page.getByTestId("open-rules").click();
  await page.getByTestId("open-switches").click();
  await page.getByLabel("After some hands").check();
  await page.getByTestId("rules-done").click();
}

test("a hint puts the server's cost on each of thirteen cards, legibly at 320 px", async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await openReady(page);
  await startOnline(page);
  const answer = page.waitForResponse("**/hint");
  await page.getByTestId("hint").click();
  const { costs } = await (await answer).json();
  await expect(page.getByTestId("card-cost")).toHaveCount(13);
  const labels = await page.getByTestId("card-cost").evaluateAll((all) =>
    all.map((label) => ({
      card: label.parentElement.dataset.card,
      points: Number(JSON.parse(getComputedStyle(label, "::after").content)),
      isDear: label.classList.contains("dear"),
      isLegible:
        Number.parseFloat(getComputedStyle(label).fontSize) >= 14 &&
        label.scrollWidth <= label.clientWidth,
    })),
  );
  for (const { card, points, isDear, isLegible } of labels) {
    expect(isDear, card).toBe(points >= 1);
    expect(Math.abs(points - costs[card]), card).toBeLessThan(0.051);
    expect(isLegible, card).toBe(true);
  }
});

test("practice with undo is on the device though the server is there, and takes moves back", async ({
  page,
}) => {
  const undo = page.getByTestId("undo");
  await openReady(page);
  await page.getByLabel("Practice").check();
  await page.getByLabel("With undo").check();
  await start(page, "normal");
  await expect(undo).toHaveAttribute("aria-disabled", "true");
  const dealt = await hand(page);
  await page.setViewportSize({ width: 568, height: 320 });
  await play(page, { most: 1 });
  await page.getByTestId("hint").click();
  await page.getByTestId("hinted").waitFor();
  // With no wait, since the notice of the cards received goes by itself.
  expect(await page.getByTestId("notice-hint").isVisible()).toBe(true);
  await undo.click();
  await expect.poll(() => hand(page)).toEqual(dealt);
  await expect(page.getByTestId("card-cost")).toHaveCount(0);

  // From the next hand, back over the score sheet, which is then shown again.
  await play(page, { most: 14 });
  await page.getByTestId("next-hand").click();
  await undo.click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Hand 1");
  const held = await hand(page);
  await page.reload();
  await expect.poll(() => hand(page)).toEqual(held);
  await play(page, { most: held.length });
  await expect(page.getByTestId("next-hand")).toBeVisible();
});

test("undo while the others' cards are still falling gives the card back", async ({ page }) => {
  await openReady(page, "/?lang=en&speed=slow");
  await stage(page, "mid-trick");
  const held = await hand(page);
  await page.locator(PLAYABLE).first().click();
  await expect.poll(() => hand(page)).toHaveLength(held.length - 1);
  await page.getByTestId("undo").click();
  await expect.poll(() => hand(page)).toEqual(held);
  await expect(page.locator("[data-played]")).toHaveCount(3);
  await page.locator(PLAYABLE).first().waitFor();
});

test("an online match is reviewed, and a mark tried again offline, by its player alone", async ({
  page,
  context,
}) => {
  await openReady(page);
  await signIn(page, newName());
  await chooseFourHands(page);
  await startOnline(page, "normal");
  await play(page, { isReckless: true });
  const answer = page.waitForResponse("**/review");
  await page.getByTestId("open-review").click();
  const { hands, points_lost } = await (await answer).json();
  const marks = hands
    .flatMap((each) => each.marks.map((mark) => ({ ...each, ...mark })))
    .sort((a, b) => b.cost - a.cost);
  const shown = async (id: string) =>
    (await page.getByTestId(id).allInnerTexts()).map((text) => Number(/[\d.]+/.exec(text)));
  await page.getByTestId("points-lost").waitFor();
  expect(Math.abs((await shown("points-lost"))[0] - points_lost)).toBeLessThan(0.051);
  for (const [place, cost] of (await shown("cost")).slice(0, 4).entries())
    expect(Math.abs(cost - marks[place].cost)).toBeLessThan(0.051);

  const [{ trick, played, passed, tricks, scores }] = marks;
  const own = tricks.map(({ leader, cards }) => cards[(4 - leader) % 4]);
  const moves = trick ? own.slice(trick - 1) : [passed[0], ...own];
  await context.setOffline(true);
  await page.getByText("Scoreboard").click();
  await page.getByTestId("try-again").first().click();
  await page.getByTestId("notice-before").waitFor();
  const [atMark, address] = [await hand(page), page.url()];
  expect(atMark).toEqual(expect.arrayContaining(played));
  expect(atMark).toHaveLength(trick ? 14 - trick : 13);
  await play(page, { moves, most: 1 });
  const held = await hand(page);
  await page.reload();
  await expect.poll(() => hand(page)).toEqual(held);

  // The same cards against the same bots end as they did.
  await play(page, { moves: moves.slice(1) });
  for (const row of ["trial-then", "trial-now"])
    await expect(page.getByTestId(row).getByRole("cell")).toHaveText(scores.map(String));
  await page.getByTestId("another-try").click();
  await expect.poll(() => hand(page)).toEqual(atMark);
  await page.goBack();
  await expect(page.getByTestId("totals")).toBeVisible();

  await context.setOffline(false);
  await openReady(page);
  await signOut(page);
  await page.goto(address);
  await expect(page.getByRole("alert")).toHaveText("This match is no longer open to you.");
});

test("the record charts the server's matches and the device's, also with no network", async ({
  page,
  context,
}) => {
  const chart = page.getByTestId("given-away");
  await openReady(page);
  await chooseFourHands(page);
  await startOnline(page);
  await play(page);
  await page.getByTestId("go-home").click();
  await page.getByTestId("open-record").click();
  await expect(chart).toHaveAttribute("data-count", "1");
  await page.goBack();

  await context.setOffline(true);
  await start(page);
  await play(page);
  expect(await stored(page, "matches")).toHaveLength(1);
  await page.reload();
  await page.getByTestId("open-record").click();
  await expect(chart.locator("circle")).toHaveCount(2);
  await expect(chart).toContainText("As far as this device knows.");
});
