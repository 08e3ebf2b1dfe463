// The library as another site uses it: imported from the server, by the one-file example.
import { expect, type Page } from "@playwright/test";
import { exampleIn } from "../../js/tests/docs";
import { EXAMPLE, siteDataBlocked, test } from "./other-site";
import { newName, PASSWORD } from "./player";

/** Taps the example's cards from inside the page, until the match is over. */
async function playExample(page: Page, where: string) {
  await page.getByRole("button", { name: where }).click();
  await expect(page.getByRole("status")).toHaveText("Pass three cards.");
  await page.evaluate(async () => {
    const [hand, news] = [document.querySelector("#hand"), document.querySelector("#news")];
    while (!news.textContent.startsWith("You ")) {
      const cards = [...hand.querySelectorAll("button:enabled")];
      const drawn = new Promise((resolve) =>
        new MutationObserver(resolve).observe(hand, { childList: true }),
      );
      for (const card of cards.slice(news.textContent.startsWith("Pass") ? -3 : -1)) card.click();
      await drawn;
    }
  });
  const totals = (await page.locator("#totals").textContent()).match(/\d+/g).map(Number);
  expect(Math.max(...totals)).toBeGreaterThanOrEqual(100);
}

async function register(page: Page, name: string) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Register" }).click();
  await expect(page.locator("#player")).toContainText(name);
}

/** Leaves the page with no network, and with the offline match's result waiting. */
async function playBothWays(page: Page, server, site: string) {
  const name = newName();
  await server.start({ HEARTS_ALLOWED_ORIGINS: site });
  await page.goto(site);
  await expect(page.locator("#player")).toHaveText("Guest. Results waiting: 0");
  await playExample(page, "Play online");
  await register(page, name);
  await page.context().setOffline(true);
  await playExample(page, "Play offline");
  await expect(page.locator("#player")).toHaveText(`${name}. Results waiting: 1`);
  return name;
}

async function expectBothRecorded(page: Page, server, username: string) {
  await expect(page.locator("#player")).toHaveText(`${username}. Results waiting: 0`);
  const tokens = await server.call("POST", "/auth/login", { username, password: PASSWORD });
  const { results } = await server.call("GET", "/me/history", undefined, tokens.access_token);
  expect(results.map(({ source }) => source)).toEqual(["offline", "online"]);
}

test("the example plays online and offline, and keeps its player and result", async ({
  page,
  server,
  site,
}) => {
  expect(EXAMPLE.trimEnd().split("\n").length).toBeLessThan(100);
  const name = await playBothWays(page, server, site);
  await page.goto("about:blank");
  await page.context().setOffline(false);
  await page.goto(site);
  await expectBothRecorded(page, server, name);
});

test.describe("with site data blocked", () => {
  test.use(siteDataBlocked);

  test("the example still plays online and offline", async ({ page, server, site }) => {
    const name = await playBothWays(page, server, site);
    await expect(page.evaluate(() => navigator.locks.request("any", () => {}))).rejects.toThrow();
    await page.context().setOffline(false);
    await expectBothRecorded(page, server, name);
  });
});

test("the README's program plays a match", async ({ page, server, site }) => {
  await server.start({ HEARTS_ALLOWED_ORIGINS: site });
  await page.goto(`${site}/blank`);
  const printed = page.waitForEvent("console", (line) => line.text().startsWith("Totals:"));
  await page.addScriptTag({ type: "module", content: exampleIn("README.md", server.url) });
  const totals = await (await printed).args()[1].jsonValue();
  expect(Math.max(...totals)).toBeGreaterThanOrEqual(100);
});

test("any site may import it, which does nothing, and an unlisted one is told so", async ({
  page,
  server,
  site,
}) => {
  await page.goto(`${site}/blank`);
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  const traces = await page.evaluate(async (url) => {
    const before = Object.keys(window).length;
    await import(`${url}/client/hearts.js`);
    const databases = await indexedDB.databases();
    return [Object.keys(window).length - before, localStorage.length, databases.length];
  }, server.url);
  expect(traces).toEqual([0, 0, 0]);
  expect(asked.filter((url) => url.startsWith(server.url))).toEqual([
    `${server.url}/client/hearts.js`,
  ]);
  const refused = page.evaluate(async (url) => {
    const { Hearts } = await import(`${url}/client/hearts.js`);
    await new Hearts(url, { retries: 0 }).guest();
  }, server.url);
  await expect(refused).rejects.toThrow(`add ${site} to its HEARTS_ALLOWED_ORIGINS`);
});
