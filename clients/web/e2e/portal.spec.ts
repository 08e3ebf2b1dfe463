import { test as base, expect, type Frame, type Page } from "@playwright/test";
import { hand, newName, play, startOnline } from "./player";
import { PortalSite } from "./portal-site";

type Storage = Parameters<PortalSite["openBrowser"]>[0];

const test = base.extend<{ frameStorage: Storage }, { site: PortalSite }>({
  frameStorage: ["partitioned", { option: true }],
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the needs from the pattern
    async ({}, use) => {
      const site = await PortalSite.onFreePorts();
      try {
        await site.start();
        await use(site);
      } finally {
        await site.remove();
      }
    },
    { scope: "worker" },
  ],
  context: async ({ site, frameStorage }, use) => {
    const context = await site.openBrowser(frameStorage);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(`${error.error().stack}`));
    context.on("request", (request) => {
      const homes = [site.url, site.unlistedUrl, `${site.gameUrl}/`, "data:"];
      if (!homes.some((home) => request.url().startsWith(home))) faults.push(request.url());
    });
    await context.addInitScript((game) => {
      if (location.href.startsWith(game))
        history.replaceState(null, "", `?speed=instant${location.hash}`);
    }, site.gameUrl);
    await use(context);
    await context.close();
    expect(faults).toEqual([]);
    expect(site.server.log).not.toContain("Traceback");
  },
});

const gameIn = (page: Page): Frame => page.mainFrame().childFrames()[0];
const coins = (page: Page) => page.locator("#coins");

async function submit(page: Page, button: string): Promise<Frame> {
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return gameIn(page);
}

async function signIn(page: Page, name: string): Promise<Frame> {
  await gameIn(page).getByRole("heading").first().waitFor();
  await page.getByLabel("Name").fill(name);
  const game = await submit(page, "Sign in");
  await expect(game.getByTestId("account")).toHaveText(name);
  return game;
}

async function signOut(page: Page): Promise<void> {
  const game = await submit(page, "Sign out");
  await expect(game.getByTestId("account")).toHaveText("Sign in");
}

/** Reloads the whole portal in the middle of an online match, and goes on with that match. */
async function startAndReload(page: Page): Promise<Frame> {
  await startOnline(gameIn(page));
  await play(gameIn(page), { most: 3 });
  const held = await hand(gameIn(page));
  await page.reload();
  const game = gameIn(page);
  const [resume, mode] = [game.getByTestId("resume"), game.getByTestId("mode")];
  await resume.or(mode).waitFor();
  await resume.evaluateAll((offers: HTMLElement[]) => offers[0]?.click());
  await expect(mode).toHaveAttribute("data-online", "true");
  await expect.poll(() => hand(game)).toEqual(held);
  return game;
}

async function playUntilWon(game: Frame): Promise<void> {
  while (!(await play(game))) {
    await game.getByTestId("go-home").click();
    await startOnline(game);
  }
  await expect(game.getByTestId("match-result")).toContainText("+10 ranking points");
}

test("two people share a phone, and the portal pays each of them once", async ({ page, site }) => {
  const [first, second, sockets] = [newName(), newName(), new Set<string>()];
  page.on("websocket", (socket) => sockets.add(socket.url().replace(/[0-9a-f]{32}/, "{id}")));
  await page.goto(site.url);
  let game = await signIn(page, first);
  await expect(game.getByTestId("offline-ready")).toBeVisible();
  const cookies = await game.evaluate(() => {
    // biome-ignore lint/suspicious/noDocumentCookie: it shows that the browser does block them
    document.cookie = "probe=1; SameSite=None; Secure";
    return document.cookie;
  });
  expect(cookies).toBe("");

  await playUntilWon(await startAndReload(page));
  await expect(coins(page)).toHaveText("10");
  expect([...sockets]).toEqual([`${site.gameUrl.replace("http", "ws")}/api/v1/matches/{id}/ws`]);

  await signOut(page);
  await site.startPortal();
  await startOnline(gameIn(page));
  await playUntilWon(gameIn(page));
  await signIn(page, second);
  // A guest's win comes with them. So the restarted portal has also read the feed to its end.
  await expect(coins(page)).toHaveText("10");

  await signOut(page);
  game = await signIn(page, first);
  await expect(coins(page)).toHaveText("10");
  await game.getByTestId("open-board").click();
  await expect(game.locator(".own")).toContainText(`${first}10`);
});

test("going back to the game after another has signed in elsewhere shows the newcomer", async ({
  page,
  site,
}) => {
  await page.goto(site.url);
  await (await signIn(page, newName())).getByTestId("open-board").click();
  await page.goto(`${site.url}/coins`);
  const name = newName();
  await page.request.post(`${site.url}/session`, { form: { name } });
  await page.goBack();
  await expect(page.locator("#name")).toHaveText(name);
  await expect(gameIn(page).getByTestId("account")).toHaveText(name);
});

test.describe("where the frame may store nothing", () => {
  test.use({ frameStorage: "refused" });

  test("the portal's user still signs in, and finds their match again", async ({ page, site }) => {
    await page.goto(site.url);
    const game = await signIn(page, newName());
    await expect(game.evaluate(() => localStorage.length)).rejects.toThrow("SecurityError");
    await startAndReload(page);
  });
});

test("an origin that is not listed cannot frame the game", async ({ page, site }) => {
  const refusal = page.waitForEvent("console", (line) => line.text().includes("frame-ancestors"));
  await page.goto(site.unlistedUrl);
  expect((await refusal).text()).toContain(`frame-ancestors ${site.url}`);
  expect(gameIn(page).url()).toMatch(/^chrome-error:/);
});

test("nginx adds the slash to the game's address, and hides its metrics", async ({ site }) => {
  const home = await fetch(site.gameUrl);
  expect([home.status, home.url]).toEqual([200, `${site.gameUrl}/`]);
  expect((await fetch(`${site.server.url}/games/hearts/metrics`)).status).toBe(200);
  for (const path of ["metrics", "%6Detrics", "metrics?a", "metrics/"]) {
    expect((await fetch(`${site.gameUrl}/${path}`)).status, path).toBe(404);
  }
});
