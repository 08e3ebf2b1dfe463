// No card is played by a repeated input, and nothing is lost to a reload or to Back.
import { expect, type Locator, type Page } from "@playwright/test";
import {
  continueLater,
  hand,
  newName,
  openReady,
  PASSWORD,
  PLAYABLE,
  play,
  stage,
  startOnline,
  winOffline,
} from "./player";
import { test } from "./server";

async function middleOf(target: Locator): Promise<[number, number]> {
  const { x, y, width, height } = await target.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The page then takes any two taps for a quick pair, however slow the machine. */
const stopTime = (page: Page) =>
  page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
const letTimeGo = (page: Page) => page.evaluate(() => delete performance.now);

test("tapping the same place again plays no second card, since none moves", async ({ page }) => {
  await openReady(page);
  await stage(page, "mid-trick");
  const places = async (cards: string[]) =>
    Promise.all(cards.map((card) => middleOf(page.locator(`[data-card="${card}"]`))));
  for (let left = (await hand(page)).length - 1; left > 4; left--) {
    const [before, card] = [await hand(page), page.locator(PLAYABLE).first()];
    const played = await card.getAttribute("data-card");
    const others = before.filter((each) => each !== played);
    const [spot, were] = [await middleOf(card), await places(others)];
    await page.mouse.click(...spot);
    await page.locator(PLAYABLE).first().waitFor();
    await page.mouse.click(...spot);
    expect(await hand(page)).toEqual(others);
    expect((await places(others)).flat()).toEqual(were.flat().map((at) => expect.closeTo(at, 0)));
  }
});

test("Enter, pressed again or held down, plays one card", async ({ page }) => {
  await openReady(page);
  await stage(page, "mid-trick");
  const { length } = await hand(page);
  await page.keyboard.press("ArrowRight");
  for (const press of ["down", "down", "down", "press", "press"] as const) {
    await page.keyboard[press]("Enter");
    await page.locator(PLAYABLE).first().waitFor();
  }
  await page.keyboard.press("Space");
  expect(await hand(page)).toHaveLength(length - 1);
});

test("a card that comes under a repeated tap is disabled until the tapping stops", async ({
  page,
}) => {
  await openReady(page);
  await stage(page, "mid-trick");
  const [held, card] = [await hand(page), page.locator(PLAYABLE).first()];
  const [spot, name] = [await middleOf(card), await card.getAttribute("data-card")];
  await continueLater(page);
  await page.getByTestId("resume").evaluate((button, [x, y]) => {
    Object.assign(button.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` });
  }, spot);
  await stopTime(page);
  await page.mouse.click(...spot);
  await page.locator(PLAYABLE).first().waitFor();
  const under = page.locator(`[data-card="${name}"]`);
  await expect(under).toHaveAttribute("aria-disabled", "true");
  await page.mouse.click(...spot);
  await page.mouse.click(...spot);
  expect(await hand(page)).toEqual(held);
  await letTimeGo(page);
  await under.click();
  await expect(under).toHaveCount(0);
});

test("a second tap on a dialog's button does not reach the card beneath", async ({ page }) => {
  await openReady(page);
  await stage(page, "mid-trick");
  const [held, spot] = [await hand(page), await middleOf(page.locator(PLAYABLE).first())];
  await page.getByTestId("last-trick").click();
  await page.getByRole("button", { name: "Close" }).evaluate((button, [x, y]) => {
    Object.assign(button.style, { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` });
  }, spot);
  await stopTime(page);
  await page.mouse.click(...spot);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.mouse.click(...spot);
  expect(await hand(page)).toEqual(held);
  await letTimeGo(page);
  await expect(page.locator("[data-card]:not(.barred)[aria-disabled=true]")).toHaveCount(0);
  await page.mouse.click(...spot);
  await expect.poll(() => hand(page)).toHaveLength(held.length - 1);
});

test("picked cards, a hint and an open dialog outlast a reload and Back", async ({ page }) => {
  await openReady(page);
  await startOnline(page);
  const picked = () =>
    page.locator("[aria-pressed=true]").evaluateAll((all) => all.map((each) => each.dataset.card));
  for (const place of [2, 9]) await page.locator(PLAYABLE).nth(place).click();
  const cards = await picked();
  let answer = () => {};
  await page.route("**/hint", async (route) => {
    await new Promise<void>((resolve) => {
      answer = resolve;
    });
    await route.continue();
  });
  const asked = page.waitForRequest("**/hint");
  await page.getByTestId("hint").click();
  await Promise.all([asked, page.getByTestId("notice-thinking").waitFor()]);
  await expect(async () => {
    answer();
    expect(await page.getByTestId("notice-hint").count()).toBe(1);
  }).toPass();
  const reason = await page.getByTestId("notice-hint").innerText();

  await page.getByRole("button", { name: "Scoreboard" }).click();
  await page.reload();
  await expect(page.getByRole("dialog", { name: "Scoreboard" })).toBeVisible();
  await page.goBack();
  await page.getByTestId("resume").click();
  await expect.poll(picked).toEqual(cards);
  await expect(page.getByTestId("notice-hint")).toHaveText(reason);
  await page.getByTestId("hint").click();
  await expect(page.getByTestId("notice-hint")).toHaveCount(0);
});

test("a hand's score comes back until it is dismissed, and hand 4 says it has no pass", async ({
  page,
}) => {
  await openReady(page);
  await stage(page, "moon");
  await play(page, { most: 1 });
  await page.reload();
  await expect(page.getByTestId("moon")).toBeVisible();
  await page.getByTestId("next-hand").click();
  await page.reload();
  await page.locator(PLAYABLE).first().waitFor();
  await expect(page.getByTestId("next-hand")).toHaveCount(0);

  await stage(page, "third-hand");
  await play(page, { most: 1 });
  await page.getByTestId("next-hand").click();
  await expect(page.getByTestId("notice-no_pass")).toHaveText("No passing in this hand");
});

test("a guest signs in from the result of a win, and Back from its review returns there", async ({
  page,
  server,
}) => {
  await openReady(page);
  await page.getByLabel("Play on this device").check();
  await winOffline(page, "easy", { stays: true });
  await page.getByTestId("open-review").click();
  await page.getByTestId("review").waitFor();
  await page.goBack();
  await page.getByTestId("sign-in").click();
  const name = newName();
  await page.locator("input[name=username]").fill(name);
  await page.locator("input[name=password]").fill(PASSWORD);
  await page.getByTestId("register").click();
  await expect.poll(() => server.pointsOf(name)).toBe(10);
  await expect(page.getByTestId("match-result")).toHaveAttribute("data-won", "true");
});

test("an unfinished match stays listed while the server is away, and calls the player back", async ({
  page,
  server,
}) => {
  await openReady(page);
  await startOnline(page, "normal");
  const held = await hand(page);
  await server.stop();
  await continueLater(page);
  await expect(page.getByTestId("list-stale")).toBeVisible();
  await page.getByTestId("resume").click();
  await expect(page.getByRole("alert")).toContainText("This match waits for you.");
  await page.getByTestId("play-on-device").click();
  await page.locator(PLAYABLE).first().waitFor();
  await expect(page.getByTestId("call-back")).toHaveCount(0);
  await server.start();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await page.getByTestId("call-back").click();
  await expect.poll(() => hand(page)).toEqual(held);
});

test("a deal's check speaks of a hash before play only on a device that had one", async ({
  page,
}) => {
  await openReady(page);
  await startOnline(page);
  await play(page);
  await page.getByTestId("open-review").click();
  await page.getByTestId("check-deal").click();
  await expect(page.getByTestId("deal-check")).toContainText("matches the hash given before play");
  await expect(page.getByTestId("deal-check")).toBeInViewport({ ratio: 0.95 });
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage))
      if (key.startsWith("hearts.of.")) localStorage.removeItem(key);
  });
  await page.reload();
  await page.getByTestId("check-deal").click();
  await expect(page.getByTestId("deal-check")).toContainText("was not given the hash");
});
