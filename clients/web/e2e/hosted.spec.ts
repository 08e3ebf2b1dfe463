// The page as a part of someone's site: under a path, in a frame, and entered by a portal's link.
import { expect, type Page } from "@playwright/test";
import { PORTAL_SECRET, portalToken } from "../../js/tests/portal";
import { siteDataBlocked, test } from "./other-site";
import {
  hand,
  INSTANT,
  leave,
  newName,
  openReady,
  PASSWORD,
  PLAYABLE,
  play,
  signIn,
  start,
  startOnline,
  waiting,
  winOffline,
} from "./player";

const BASE = "/games/hearts";
const account = (page: Page) => page.getByTestId("account");
const linkFor = (name: string, claims = {}) =>
  `${INSTANT}#/portal/${portalToken({ sub: name, name, ...claims })}`;

async function framed(page: Page, site: string, address: string) {
  await page.goto(`${site}/blank`);
  await page.setContent(
    `<input><script>document.querySelector("input").focus()</script>
     <iframe src="${address}" width="360" height="800"
       sandbox="allow-scripts allow-same-origin allow-forms"></iframe>`,
  );
  return page.mainFrame().childFrames()[0];
}

test("under a base path, the cookie, invitations and offline play all keep to it", async ({
  page,
  context,
  server,
}) => {
  const [name, home, strays] = [newName(), `${server.url}${BASE}/`, []];
  await server.start({ HEARTS_BASE_PATH: BASE });
  context.on("request", (request) => request.url().startsWith(home) || strays.push(request.url()));
  await openReady(page, BASE + INSTANT);
  await signIn(page, name);
  const cookies = await context.cookies();
  expect(cookies.length).toBeGreaterThan(0);
  for (const { path } of cookies) expect(path).toMatch(/^\/games\/hearts(\/|$)/);
  await page.reload();
  await startOnline(page);
  await leave(page);
  await expect(account(page)).toHaveText(name);

  await page.getByTestId("open-friends").click();
  await page.getByTestId("make-table").click();
  const link = await page.getByTestId("table-link").inputValue();
  expect(link.replace(/\w+$/, "")).toBe(`${home}join/`);
  const friend = await context.browser().newPage({ serviceWorkers: "block" });
  await friend.goto(link);
  await expect(page.getByTestId("seats").locator("[data-connected=true]")).toHaveCount(2);
  await friend.close();

  await server.stop();
  await openReady(page, `${BASE}${INSTANT}#/`);
  await page.reload();
  await start(page, "expert");
  await expect(page.getByTestId("mode")).toHaveAttribute("data-online", "false");
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(home);
  for (const [pasted, screen] of [
    [link, link.replace(home, "")],
    [`${home}daily`, "daily"],
    [`${home}replay/abc?hand=2&trick=5`, "replay/abc/2/5"],
  ]) {
    await page.goto(pasted);
    await expect(page.getByTestId("load-failed")).toBeVisible();
    expect(page.url()).toBe(`${home}#/${screen}`);
  }
  expect(strays).toEqual([]);
});

test("a portal's link asks before it takes a guest's wins or replaces an account", async ({
  page,
  context,
  server,
}) => {
  const [first, second] = [newName(), newName()];
  await server.start({ HEARTS_PORTAL_SECRET: PORTAL_SECRET });
  await openReady(page);
  await context.setOffline(true);
  await winOffline(page);
  await context.setOffline(false);

  await page.goto(linkFor(second));
  await expect(page.getByTestId("portal-question")).toContainText("wins made here as a guest");
  expect(page.url()).not.toContain("portal");
  await page.getByTestId("portal-stay").click();
  await waiting(page, 1);
  await page.goto(linkFor(first));
  await page.getByTestId("portal-enter").click();
  await expect(account(page)).toHaveText(first);
  await waiting(page, 0);
  expect(await server.pointsOf(first)).toBe(10);

  await page.goto(linkFor(second));
  await expect(page.getByTestId("portal-question")).toContainText(`${first} is signed in here`);
  await page.getByTestId("portal-enter").click();
  await expect(account(page)).toHaveText(second);
  await page.goto(linkFor(first, { exp: 1 }));
  await page.getByTestId("portal-enter").click();
  await expect(page.getByText("Open the game from the portal again")).toBeVisible();
  await page.getByTestId("portal-stay").click();
  await expect(account(page)).toHaveText(second);
});

test("a portal's account has no password, and deletes itself with its link", async ({
  page,
  server,
}) => {
  const name = newName();
  await server.start({ HEARTS_PORTAL_SECRET: PORTAL_SECRET, HEARTS_REGISTRATION: "off" });
  await page.goto(linkFor(name));
  await expect(account(page)).toHaveText(name);
  const tryDeleting = async () => {
    await account(page).click();
    await page.getByRole("button", { name: "Delete" }).click();
    await expect(page.getByText(/password/i)).toHaveCount(0);
    await page.getByRole("button", { name: "Delete" }).click();
  };
  // Whoever picks up the phone later has no link.
  await page.reload();
  await tryDeleting();
  await expect(page.getByText("To show that this account is yours")).toBeVisible();

  await page.goto("about:blank");
  await page.goto(linkFor(name));
  await tryDeleting();
  await expect(page.getByTestId("login")).toBeVisible();
  await expect(page.getByTestId("register")).toHaveCount(0);
});

test("a reloaded portal returns its player to their match, and nobody else", async ({
  page,
  server,
  site,
}) => {
  const [first, second] = [newName(), newName()];
  await server.start({ HEARTS_PORTAL_SECRET: PORTAL_SECRET, HEARTS_EMBED_ORIGINS: site });
  const enter = (name: string) => framed(page, site, server.url + linkFor(name));
  const game = await enter(first);
  await startOnline(game);
  const held = await hand(game);
  const again = await enter(first);
  await expect.poll(() => hand(again)).toEqual(held);
  await again.locator(PLAYABLE).first().waitFor();
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe("INPUT");
  await expect(account(await enter(second))).toHaveText(second);
  const last = await enter(second);
  await expect(account(last)).toHaveText(second);

  // As on a phone, where a frame has `share` and may not use it.
  await last.evaluate(() => {
    navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await last.getByTestId("open-friends").click();
  await last.locator("[name=code]").fill("222222");
  await last.getByTestId("join-table").click();
  await expect(last.getByRole("alert")).toContainText("code");
  await last.getByTestId("make-table").click();
  await last.getByRole("button", { name: "Share" }).click();
  await expect(last.getByRole("button", { name: "Copied" })).toBeVisible();
});

test("a cached page follows the server's list of who may frame it, and is framed offline", async ({
  page,
  server,
  site,
}) => {
  const frame = () => framed(page, site, server.url + INSTANT);
  await server.start({ HEARTS_EMBED_ORIGINS: site });
  await expect((await frame()).getByTestId("offline-ready")).toBeVisible();
  await server.stop();
  await expect((await frame()).getByTestId("offline-ready")).toBeVisible();
  await server.start();
  expect((await frame()).url()).toMatch(/^chrome-error:/);
});

test.describe("with site data blocked", () => {
  test.use(siteDataBlocked);

  test("a player signs in, and plays online and offline", async ({ page, context, server }) => {
    const [name, ticket] = [newName(), page.waitForResponse(/sync\/tickets/)];
    const weights = page.waitForResponse(/weights/);
    await page.goto(INSTANT);
    await expect(page.evaluate(() => navigator.locks.request("any", () => {}))).rejects.toThrow();
    for (const response of [ticket, weights]) await (await response).finished();
    await signIn(page, name);
    await startOnline(page);
    await play(page, { most: 3 });
    await leave(page);
    await context.setOffline(true);
    await start(page);
    await play(page);
    await page.getByTestId("go-home").click();
    await waiting(page, 1);
    await context.setOffline(false);
    await waiting(page, 0);
    const tokens = await server.call("POST", "/auth/login", { username: name, password: PASSWORD });
    const { results } = await server.call("GET", "/me/history", undefined, tokens.access_token);
    expect(results[0].source).toBe("offline");
  });
});
