// Every screen, at every size, in both languages. SCREENSHOTS=folder also saves a picture of each.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import {
  newName,
  openReady,
  PLAYABLE,
  play,
  playTogether,
  sightings,
  signIn,
  stage,
  startOnline,
  winOffline,
} from "./player";
import { test } from "./server";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const SIZES = {
  small: [320, 568],
  desktop: [1280, 800],
  short: [320, 420],
  side: [667, 340],
  slit: [640, 280],
  // Last, as the test goes on at this size.
  phone: [390, 844],
};

function layoutFaults(): string[] {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [];
  const parts = [
    ...document.querySelectorAll(
      ".felt :is(.plate, .fact, .tool, .face), [data-card], .prompt .button, .standings b",
    ),
  ];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  for (const [place, box] of boxes.entries()) {
    const name = parts[place].outerHTML.slice(0, 60);
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
      faults.push(`${name} is off the screen`);
    if (
      parts[place].matches("[data-card]:not(.barred)") &&
      box.width < Math.min(40, innerHeight / 7.2)
    )
      faults.push(`${name} is too thin`);
    const overlaps = (other: DOMRect) =>
      Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 &&
      Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
    if (boxes.slice(place + 1).some(overlaps)) faults.push(`${name} overlaps another`);
    const notices = [...document.querySelectorAll(".notices p")];
    const isScore = parts[place].matches(".at-0 > .plate");
    if (isScore && notices.some((notice) => overlaps(notice.getBoundingClientRect())))
      faults.push("a notice covers the player's score");
  }
  return faults;
}

for (const [lang, colorScheme] of [
  ["km", "light"],
  ["en", "dark"],
] as const) {
  test(`every screen fits and is accessible in ${lang}, ${colorScheme}`, async ({
    page,
    context,
    server,
  }) => {
    async function inspect(name: string, shown: Page = page) {
      for (const [size, [width, height]] of Object.entries(SIZES)) {
        await shown.setViewportSize({ width, height });
        expect.soft(await shown.evaluate(layoutFaults), `${name} at ${size}`).toEqual([]);
        const folder = process.env.SCREENSHOTS;
        if (folder) await shown.screenshot({ path: `${folder}/${name}-${size}-${lang}.png` });
      }
      await shown.evaluate(`window.axe ?? void (function () { ${AXE} }).call(window)`);
      const { violations } = await shown.evaluate("axe.run({ resultTypes: ['violations'] })");
      expect
        .soft(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          name,
        )
        .toEqual([]);
    }
    const tap = (id: string) => page.getByTestId(id).first().click();
    const dismiss = () => page.keyboard.press("Escape");

    await page.emulateMedia({ colorScheme });
    await openReady(page, `/?lang=${lang}&speed=instant`);
    await inspect("home");
    await tap("account");
    await inspect("account");
    await signIn(page, lang === "km" ? "សុខ ស្រីពេជ្រ" : newName());
    await inspect("signed-in");

    await context.setOffline(true);
    await winOffline(page);
    await winOffline(page);
    await inspect("home-offline");
    await context.setOffline(false);
    await expect(page.getByTestId("pending-results")).toHaveCount(0);
    for (const [place, sign] of [
      ["board", ".own"],
      ["record", ".chart"],
      ["help", ".face"],
      ["settings", ".face"],
      ["friends", "form"],
    ]) {
      await tap(`open-${place}`);
      await page.locator(sign).first().waitFor();
      await inspect(place);
      if (place !== "friends") await page.goBack();
    }
    await tap("open-rules");
    await tap("preset-jack");
    await tap("open-switches");
    await page.getByRole("radio").nth(4).check();
    await inspect("rules");
    await tap("rules-done");
    await tap("make-table");
    await page.getByTestId("table-code").waitFor();
    const link = await page.getByTestId("table-link").inputValue();
    const friend = await (await context.browser().newContext({ colorScheme })).newPage();
    await friend.goto(`${link}?lang=${lang}&speed=instant`);
    await friend.getByTestId("seats").waitFor();
    await inspect("room");
    await inspect("room-joined", friend);
    await tap("start-now");
    await friend.getByTestId("say").click();
    await friend.getByTestId("say-hello").click();
    await inspect("shared");
    await page.locator("header button").first().click();
    await inspect("shared-menu");
    await dismiss();
    await playTogether([page, friend]);
    await friend.getByTestId("say-good_game").click();
    await page.getByTestId("phrase").waitFor();
    await inspect("shared-result");
    await friend.context().close();
    await tap("play-again");
    await page.getByTestId("seats").waitFor();
    await page.goBack();
    await page.locator(".chosen-rules .icon-button").click();

    await startOnline(page);
    const address = page.url().replace("&speed=instant", "");
    await page.locator(PLAYABLE).nth(12).click();
    await page.locator(PLAYABLE).nth(3).click();
    await inspect("passing");
    const notices = await sightings(
      page,
      "[data-testid=notice-hint], [data-testid=notice-received]",
    );
    await tap("hint");
    await expect.poll(notices).toHaveLength(1);
    await inspect("hint");
    await page.locator(PLAYABLE).nth(5).click();
    await tap("confirm-pass");
    await expect.poll(notices).toHaveLength(2);
    await inspect("received");
    await page.locator("header button").first().click();
    await page.getByTestId("expiry").filter({ hasText: /\d/ }).waitFor();
    await inspect("menu");
    await tap("leave");
    await inspect("leave");
    await page.goBack();
    await startOnline(page, "expert");
    await page.goBack();
    await expect(page.getByTestId("resume")).toHaveCount(2);
    await page.route("**/matches", (route) =>
      route.fulfill({ status: 429, json: { code: "daily_match_limit" } }),
    );
    await tap("start-normal");
    await page.getByTestId("play-on-device").waitFor();
    await inspect("refused");
    await stage(page, "the-rest");
    await inspect("the-rest");
    await stage(page, "mid-trick");
    await inspect("trick");
    await tap("last-trick");
    await inspect("last-trick");
    await dismiss();
    for (const ending of ["moon", "tie", "win"]) {
      await stage(page, ending);
      await play(page, { most: 1 });
      await page.getByTestId(ending === "win" ? "match-result" : ending).waitFor();
      await inspect(ending);
    }
    await tap("open-review");
    await page.getByTestId("review").waitFor();
    await inspect("review-summary");
    await tap("mark");
    await tap("check-deal");
    await expect(page.getByTestId("deal-check")).toHaveAttribute("data-fair", "true");
    await inspect("review");
    await tap("try-again");
    await page.getByTestId("notice-before").waitFor();
    await play(page);
    await inspect("tried");

    await server.start({ HEARTS_IDLE_MATCH_SECONDS: "1" });
    await page.clock.setSystemTime(Date.now() + 15 * 86_400_000);
    await page.goto(address);
    await page.getByTestId("ended").waitFor();
    await inspect("ended");
    await tap("go-home");
    await page.getByTestId("ended").scrollIntoViewIfNeeded();
    await inspect("home-ended");
  });
}
