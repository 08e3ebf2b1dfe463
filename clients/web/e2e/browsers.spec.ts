// Browsers that translate the page, lack parts of the platform, or fail to download it.
import { expect, type Page } from "@playwright/test";
import { INSTANT, openReady, PLAYABLE, play, sightings, stage, start } from "./player";
import { test } from "./server";

const BUNDLE = "**/assets/index-*.js";

/** As Chrome does: it joins neighbouring texts, swaps each for two `font`s, and follows changes. */
function translate() {
  const pass = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement?.closest("font, svg, [translate=no]") !== null)
        continue;
      for (let next = text.nextSibling; next instanceof Text; next = text.nextSibling) {
        text.appendData(next.data);
        next.remove();
      }
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).append(text.data.toUpperCase());
      text.replaceWith(font);
    }
    // Word order differs between languages, so an element within a sentence may be made anew.
    for (const word of document.querySelectorAll("[data-testid^=seat-] b"))
      word.replaceWith(word.cloneNode(true));
    observer.takeRecords();
  };
  const observer = new MutationObserver(pass);
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  pass();
}

test("a translated table says all that an untranslated one does, through a hand", async ({
  page,
  browser,
  server,
}) => {
  const plain = await (
    await browser.newContext({ baseURL: server.url, viewport: page.viewportSize() })
  ).newPage();
  const words = async (shown: Page) =>
    (await shown.locator("main").first().textContent()).toUpperCase();
  for (const each of [plain, page]) {
    await openReady(each);
    await stage(each, "mid-trick");
  }
  await page.evaluate(translate);
  const seen = new Set<string>();
  for (let isOver = false; !isOver; ) {
    isOver = await plain.getByTestId("next-hand").isVisible();
    for (const each of [plain, page]) {
      if (isOver) await each.getByTestId("next-hand").click();
      await play(each, { most: isOver ? 0 : 1 });
    }
    await expect(async () => expect(await words(page)).toBe(await words(plain))).toPass({
      intervals: [50],
    });
    seen.add(await words(page));
  }
  expect(seen.size).toBeGreaterThan(8);
  expect(await page.getByTestId("mode").locator("font").count()).toBeGreaterThan(0);
  await plain.context().close();
});

test("a browser of early 2021 plays, and its dialogs hold the player and close", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const later = [
      [HTMLDialogElement.prototype, "showModal show close open"],
      [HTMLElement.prototype, "inert oncancel"],
      [HTMLFormElement.prototype, "requestSubmit"],
      [Array.prototype, "at findLast findLastIndex toSorted toReversed toSpliced with"],
      [String.prototype, "at"],
      [Object, "hasOwn groupBy"],
      [Promise, "withResolvers"],
      [AbortSignal, "timeout any"],
      [Crypto.prototype, "randomUUID"],
      [Navigator.prototype, "locks storage"],
      [window, "structuredClone BroadcastChannel WeakRef BigUint64Array requestIdleCallback"],
    ] as const;
    for (const [owner, names] of later) for (const name of names.split(" ")) delete owner[name];
  });
  await page.goto(INSTANT);
  await page.getByLabel("Play on this device").check();
  await start(page, "expert");
  const menu = page.getByRole("button", { name: "Menu" });
  await menu.click();
  await expect(page.getByRole("dialog")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".backdrop")).toBeInViewport({ ratio: 1 });
  for (const key of ["Shift+Tab", "Tab", "Tab"]) {
    await page.keyboard.press(key);
    await expect(page.locator("dialog :focus")).toHaveCount(1);
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog, .backdrop")).toHaveCount(0);
  await expect(menu).toBeFocused();

  for (const place of [0, 1, 2]) await page.locator(PLAYABLE).nth(place).click();
  await page.getByTestId("confirm-pass").click();
  await page.locator(PLAYABLE).first().click();
  await expect(page.locator("[data-card]")).toHaveCount(12);
});

// These pages throw on purpose, so they are not opened in the context that watches for faults.
for (const [lack, age] of Object.entries<(page: Page) => Promise<unknown>>({
  modules: async (page) => {
    await page.addInitScript("delete HTMLScriptElement.prototype.noModule");
    await page.route(BUNDLE, (route) =>
      route.fulfill({ contentType: "text/javascript", body: "" }),
    );
  },
  "the syntax": (page) =>
    page.route(BUNDLE, (route) =>
      route.fulfill({ contentType: "text/javascript", body: "a ?! b" }),
    ),
  "an API": (page) => page.addInitScript("delete Promise.any"),
}))
  test(`a browser that lacks ${lack} is told so in both languages`, async ({ browser, server }) => {
    const page = await browser.newPage();
    await age(page);
    await page.goto(server.url);
    await expect(page.getByRole("alert")).toContainText(/ចាស់ពេក.*too old for the game. Update it/s);
    await expect(page.getByTestId("start-easy")).toHaveCount(0);
    await page.close();
  });

test("a page that fails to download says so, and starts by itself once it can", async ({
  browser,
  server,
}) => {
  const page = await browser.newPage();
  for (const file of [BUNDLE, "**/assets/*.css"]) await page.route(file, (route) => route.abort());
  await page.goto(`${server.url}${INSTANT}#/help`);
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await page.unrouteAll();
  await expect(page.getByRole("heading", { name: "How to play" })).toBeVisible();
  await page.close();
});

test("a recent browser is never told that it is old, however slow the download", async ({
  page,
}) => {
  const asked = new Promise<() => Promise<void>>((resolve) =>
    page.route(BUNDLE, (route) => resolve(() => route.continue()), { times: 1 }),
  );
  await page.goto(INSTANT, { waitUntil: "commit" });
  await expect(page.getByText("If nothing appears")).toBeVisible();
  const alerts = await sightings(page, "#boot [role=alert]:not([hidden])");
  await page.evaluate(() => {
    const filename = "chrome-extension://helper/content.js";
    dispatchEvent(new ErrorEvent("error", { filename, error: new SyntaxError() }));
  });
  await (await asked)();
  await page.getByTestId("start-easy").waitFor();
  await expect(page.locator("#boot")).toHaveCount(0);
  expect(await alerts()).toEqual([]);
});
