import { expect, type Page } from "@playwright/test";
import {
  hand,
  INSTANT,
  openReady,
  PLAYABLE,
  play,
  sightings,
  stage,
  start,
  stored,
} from "./player";
import { test } from "./server";

async function switchOn(page: Page, setting: string) {
  await page.getByTestId("open-settings").click();
  await page.getByLabel(setting).check();
  await page.goBack();
}

for (const lang of ["km", "en"]) {
  test(`at 320 px in ${lang}, each card lies by its player, with the lead and the best marked`, async ({
    page,
  }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await openReady(page, `/?lang=${lang}&speed=instant`);
    await stage(page, "mid-trick");
    const centre = async (selector: string) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return [x + width / 2, y + height / 2];
    };
    const plates = await Promise.all(
      [0, 1, 2, 3].map((seat) => centre(`[data-testid=seat-${seat}]`)),
    );
    const cards: string[] = [];
    for (const seat of [1, 2, 3]) {
      const [x, y] = await centre(`[data-seat="${seat}"]`);
      const distances = plates.map(([plateX, plateY]) => Math.hypot(plateX - x, plateY - y));
      expect(distances.indexOf(Math.min(...distances))).toBe(seat);
      cards.push(await page.locator(`[data-seat="${seat}"]`).getAttribute("data-played"));
    }
    const rank = (card: string) => "23456789TJQKA".indexOf(card[0]);
    const [best] = cards
      .filter((card) => card[1] === cards[0][1])
      .sort((a, b) => rank(b) - rank(a));
    await expect(page.locator('[data-seat="1"]').getByTestId("led")).toBeVisible();
    await expect(page.locator(`[data-played="${best}"]`).getByTestId("winning")).toBeVisible();
  });
}

test("in greyscale, suits differ in shape, and unplayable cards in size and shade", async ({
  page,
}) => {
  await openReady(page);
  await page.getByTestId("open-settings").click();
  const shapes = await page
    .locator(".card-row .face path:last-child")
    .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  expect(new Set(shapes).size).toBe(4);
  await stage(page, "mid-trick");
  const [can, cannot] = ["false", "true"].map((state) =>
    page.locator(`[data-card][aria-disabled=${state}]`).first(),
  );
  expect((await cannot.boundingBox()).width).toBeLessThan((await can.boundingBox()).width * 0.9);
  await expect(cannot.locator(".face")).toHaveCSS("filter", /brightness\(0\.5/);

  const refusals = await sightings(page, "[data-testid=notice-refused]");
  await cannot.click({ force: true });
  await expect.poll(refusals).toEqual(["You must follow suit."]);
});

test("the first heart and the queen get one cue each, and none on reconnecting", async ({
  page,
}) => {
  await page.goto(INSTANT);
  await start(page);
  const heard = () => page.getByTestId("commentary").locator("p").allTextContents();
  const cues = { queen: 0, first_heart: 0 };
  await page.exposeFunction("cued", (kind: string) => cues[kind]++);
  const listen = () =>
    page.evaluate(() => {
      new MutationObserver((changes) => {
        for (const { textContent } of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
          if (/^The Queen!/.test(textContent)) window.cued("queen");
          if (/^Hearts are broken!|^The first heart!/.test(textContent)) window.cued("first_heart");
        }
      }).observe(document.querySelector("[data-testid=commentary]"), { childList: true });
    });
  const watch = async () => {
    await listen();
    return {
      queen: await sightings(page, "[data-testid=notice-queen]"),
      first_heart: await sightings(page, "[data-testid=notice-first_heart]"),
    };
  };
  let notices = await watch();
  for (let move = 0; move < 14; move++) {
    const before = { ...cues };
    await play(page, { most: 1 });
    for (const kind of Object.keys(cues).filter((each) => cues[each] > before[each])) {
      expect(await notices[kind]()).toHaveLength(1);
    }
    if (move < 13 && `${Object.values(cues)}` !== `${Object.values(before)}`) {
      await page.reload();
      await page.locator(PLAYABLE).first().waitFor();
      expect(await heard()).toEqual([]);
      notices = await watch();
    }
  }
  await expect.poll(() => cues).toEqual({ queen: 1, first_heart: 1 });
});

test("with all the points taken, the hand can be finished at once, card by legal card", async ({
  page,
}) => {
  await openReady(page, "/?lang=en&speed=slow");
  await stage(page, "all-points-taken");
  const [before, left] = [(await stored(page, "matches"))[0], (await hand(page)).length];
  await page.getByTestId("finish-hand").click();
  await page.getByTestId("next-hand").waitFor();
  expect((await stored(page, "matches"))[0].moves).toHaveLength(before.moves.length + left);
});

test("the rest are the player's at one tap, for the points that the button names", async ({
  page,
}) => {
  await openReady(page);
  await stage(page, "the-rest");
  const taken = Number(await page.locator("[data-testid=seat-0] .tally > :last-child").innerText());
  const offer = await page.getByTestId("finish-hand").innerText();
  expect(offer).toMatch(/^The rest are mine\s+\+\d+$/);
  await page.getByTestId("finish-hand").click();
  await expect(page.getByRole("dialog").locator("tbody tr:last-child td").first()).toHaveText(
    `${taken + Number(offer.split("+")[1])}`,
  );
  await stage(page, "mid-trick");
  await expect(page.getByTestId("finish-hand")).toHaveCount(0);
});

test("a whole match is played by keyboard, with named cards and announced plays", async ({
  page,
}) => {
  const focused = (selector: string) => expect(page.locator(`${selector}:focus`)).toHaveCount(1);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await openReady(page);
  await press("Tab", "Tab", "Tab");
  await focused("[data-testid=start-easy]");
  await press("Enter");
  for (;;) {
    const now = await page.waitForFunction(() => {
      const element = document.activeElement;
      if (element?.closest("[data-testid=match-result]")) return "over";
      if (element?.matches("[data-testid=next-hand]")) return "sheet";
      if (
        !element?.matches("[data-testid=hand]") ||
        !element.querySelector("[aria-disabled=false]")
      )
        return "";
      return document.querySelector("[data-testid=confirm-pass]") ? "pass" : "go";
    });
    const step = await now.jsonValue();
    if (step === "over") break;
    if (step !== "sheet") await press("ArrowRight");
    if (step === "pass") {
      await expect(page.locator(":focus")).toHaveAccessibleName(/ of (clubs|diamonds|hearts)$/);
      await press(
        "Space",
        "ArrowRight",
        "Space",
        "ArrowRight",
        "Space",
        "Shift+Tab",
        "Shift+Tab",
        "Shift+Tab",
      );
      await focused("[data-testid=confirm-pass]");
    }
    await press("Enter");
    if (step === "pass") await expect(page.getByRole("log")).toContainText("You received");
  }
  await expect(page.getByTestId("match-result")).toBeVisible();
});

test("cards travel at a person's pace, and stay still if motion is reduced", async ({ page }) => {
  await openReady(page, "/?lang=en");
  await stage(page, "mid-trick");
  await expect(page.locator("[data-played]").first()).toHaveCSS("animation-duration", "0.3s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator("[data-played]").first()).toHaveCSS("animation-duration", "0s");
  const swept = await sightings(page, ".leaving li");
  await page.locator(PLAYABLE).first().click();
  await expect.poll(swept).toHaveLength(4);
  await page.locator(PLAYABLE).first().waitFor();
  await page.getByTestId("last-trick").click();
  await expect(page.getByRole("dialog").locator("[data-played]")).toHaveCount(4);
});

test("a card waits to be confirmed, and a forced one plays itself, only if asked", async ({
  page,
}) => {
  await openReady(page);
  await switchOn(page, "Confirm before playing a card");
  await switchOn(page, "Play a forced card for me");
  await stage(page, "mid-trick");
  const card = await page.locator(PLAYABLE).first().getAttribute("data-card");
  await page.locator(PLAYABLE).first().dblclick();
  await expect(page.getByTestId("confirm-play")).toHaveCount(0);
  await page.locator(PLAYABLE).first().click();
  await page.reload();
  await expect(page.locator("[aria-pressed=true]")).toHaveAttribute("data-card", card);
  await page.getByTestId("confirm-play").click();
  await expect.poll(() => hand(page)).not.toContain(card);
  await stage(page, "tie");
  await expect(page.getByTestId("tie")).toBeVisible();
});

test("hints are offered at Easy and in practice, and nowhere else", async ({ page }) => {
  await openReady(page);
  await start(page, "normal");
  await expect(page.getByTestId("hint")).toHaveCount(0);
  await page.goBack();
  await page.getByLabel("Practice").check();
  await start(page, "expert");
  await expect(page.getByTestId("mode")).toContainText("Practice");
  await page.getByTestId("hint").click();
  await expect(page.getByTestId("hinted")).toHaveCount(3);
});
