import { expect } from "@playwright/test";
import {
  hand,
  INSTANT,
  leave,
  loseAnswer,
  newName,
  openReady,
  PASSWORD,
  PLAYABLE,
  play,
  sightings,
  signIn,
  startOnline,
} from "./player";
import { test } from "./server";

test("a newcomer wins a match, signs in and finds the win on the leaderboard", async ({ page }) => {
  await page.goto(INSTANT);
  await startOnline(page);
  for (const place of [0, 1, 2]) await page.locator(PLAYABLE).nth(place).click();
  await expect(page.locator("[aria-pressed=true]")).toHaveCount(3);
  await page.getByTestId("confirm-pass").click();
  for (let trick = 0; trick < 13; trick++) await page.locator(PLAYABLE).first().click();
  await page.getByTestId("next-hand").click();
  while (!(await play(page))) {
    await page.getByTestId("go-home").click();
    await startOnline(page);
  }
  await expect(page.getByTestId("match-result")).toContainText("+10 ranking points");

  await page.getByTestId("open-review").click();
  await expect(page.getByTestId("review").locator(".chip")).toHaveCount(52);
  await page.getByTestId("check-deal").click();
  await expect(page.getByTestId("deal-check")).toHaveAttribute("data-fair", "true");
  await page.evaluate(() => {
    for (const [key, value] of Object.entries(localStorage))
      localStorage[key] = value.replace('"seed_hash":"', "$&0");
  });
  await page.reload();
  await page.getByTestId("check-deal").click();
  await expect(page.getByTestId("deal-check")).toHaveAttribute("data-fair", "false");

  await page.goBack();
  await page.getByTestId("go-home").click();
  const name = newName();
  await signIn(page, name);
  await page.getByTestId("open-board").click();
  await expect(page.locator(".own")).toContainText(`${name}10`);
});

test("a reload returns to the match, and after its result to the first screen", async ({
  page,
}) => {
  await page.goto(INSTANT);
  await startOnline(page, "expert");
  await play(page, { most: 5 });
  const held = await hand(page);
  await page.reload();
  await expect.poll(() => hand(page)).toEqual(held);
  await play(page);
  await expect(page.getByTestId("next-hand")).toHaveCount(0);
  await page.reload();
  await expect(page.getByTestId("start-easy")).toBeVisible();
});

test("a tap shows at once, and is made when the server is back", async ({ page, server }) => {
  await openReady(page);
  await startOnline(page, "normal");
  await play(page, { most: 2 });
  await server.stop("SIGTERM");
  await expect(page.getByTestId("play-on-device")).toBeVisible();
  const card = await page.locator(PLAYABLE).first().getAttribute("data-card");
  await page.locator(PLAYABLE).first().click();
  await expect(page.locator(`[data-played="${card}"]`)).toBeVisible();
  await expect(page.locator(PLAYABLE)).toHaveCount(0);
  await server.start();
  await page.locator(PLAYABLE).first().waitFor();
  await page.reload();
  await expect.poll(() => hand(page)).toHaveLength(11);
  expect(await hand(page)).not.toContain(card);
});

test("a forced card that the server fails on comes back, and waits for a tap", async ({ page }) => {
  let [choices, failures] = [0, 0];
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const server = socket.connectToServer();
    server.onMessage((text) => {
      choices = JSON.parse(`${text}`).view?.legal.length ?? choices;
      socket.send(text);
    });
    socket.onMessage((text) => {
      const { type, id } = JSON.parse(`${text}`);
      if (type !== "play" || choices > 1) return server.send(text);
      failures++;
      socket.send(JSON.stringify({ type: "error", code: "internal_error", message: "", id }));
    });
  });
  await page.goto(`${INSTANT}#/settings`);
  await page.getByLabel("Play a forced card for me").check();
  await page.getByRole("button", { name: "Back" }).click();
  await startOnline(page);
  const notices = await sightings(page, "[data-testid=notice-refused]");
  while (!failures) await play(page, { most: 1 });
  await expect(page.locator(PLAYABLE)).toHaveCount(1);
  expect(await notices()).toEqual(["The server has a fault. Please try again later."]);
  expect(failures).toBe(1);
  await page.locator(PLAYABLE).click();
  await expect.poll(() => failures).toBe(2);
});

test("a second tab takes the match over, and the first does not take it back", async ({
  page,
  context,
}) => {
  await page.goto(INSTANT);
  await startOnline(page);
  const second = await context.newPage();
  await second.goto(INSTANT);
  await second.getByTestId("resume").click();
  await expect(page.getByTestId("take-back")).toBeVisible();
  await play(second, { most: 3 });
  await page.getByTestId("take-back").click();
  await expect.poll(() => hand(page)).toHaveLength(11);
  await leave(page);
  await page.getByTestId("open-record").click();
  await expect(page.getByRole("region", { name: "History" })).toContainText("Left");
});

test("an account changes its password, recovers it and deletes itself", async ({ page }) => {
  const name = newName();
  const fill = (field: string, text: string) => page.locator(`input[name=${field}]`).fill(text);
  await page.goto(INSTANT);
  await signIn(page, name);
  const code = await page.getByTestId("recovery-code").innerText();
  await page.getByRole("button", { name: "Change password" }).click();
  await fill("password", PASSWORD);
  await fill("new_password", "another password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toHaveText("The password is changed.");

  // As Safari does after a week: only the server's cookie is left.
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(page.getByTestId("account")).toHaveText(name);
  await page.getByTestId("account").click();
  await page.getByTestId("logout").click();
  await fill("username", name);
  await fill("password", PASSWORD);
  await page.getByTestId("login").click();
  await expect(page.getByRole("alert")).toHaveText("The name or the password is wrong.");

  await page.getByRole("button", { name: "Forgot your password?" }).click();
  await fill("recovery_code", code.toLowerCase());
  await page.getByTestId("recover").click();
  await page.getByRole("button", { name: "Delete account" }).click();
  await fill("password", PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("account")).toHaveText("Sign in");
  await signIn(page, name);
});

test("a name that is being typed keeps the focus when the server first answers", async ({
  page,
}) => {
  await page.route("**/auth/guest", (route) => route.abort());
  await page.goto(INSTANT);
  await page.getByTestId("account").click();
  await page.locator("input[name=username]").fill("Da");
  await page.unrouteAll();
  await page.getByTestId("offline-ready").waitFor();
  await page.keyboard.type("ra");
  await expect(page.locator("input[name=username]")).toHaveValue("Dara");
});

test("a name made of markup shows as text", async ({ page }) => {
  // The server refuses such a name, so this is what a page would do with a server that did not.
  const username = "<img src=x onerror=alert(1)>";
  const entry = { rank: 1, username, points: 10, wins: 1, offline_wins: 0, best: 5 };
  await page.route("**/leaderboard?*", (route) =>
    route.fulfill({ json: { entries: [entry], total: 1, me: null } }),
  );
  await page.goto(`${INSTANT}#/board`);
  await expect(page.getByTestId("leaderboard")).toContainText(username);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the language is Khmer unless the browser prefers English", async ({ browser, baseURL }) => {
  for (const [locale, title] of [
    ["fr-FR", "បេះដូង"],
    ["km-KH", "បេះដូង"],
    ["en-GB", "Hearts"],
  ]) {
    const page = await browser.newPage({ locale, baseURL, serviceWorkers: "block" });
    await page.goto("/");
    await expect(page.getByRole("heading")).toHaveText(title);
    await page.close();
  }
});

test("the API reference needs no other host, also under the service worker", async ({ page }) => {
  await openReady(page);
  await page.goto("/docs");
  await expect(page.getByText("/api/v1/leaderboard").first()).toBeVisible();
});

test("a registration whose answer was lost succeeds at the second tap", async ({ page }) => {
  await openReady(page);
  await loseAnswer(page, "**/auth/register");
  await page.getByTestId("account").click();
  await page.locator("input[name=username]").fill(newName());
  await page.locator("input[name=password]").fill(PASSWORD);
  await page.getByTestId("register").click();
  await expect(page.getByRole("alert")).toHaveText("The server cannot be reached just now.");
  await page.getByTestId("register").click();
  await expect(page.getByTestId("recovery-code")).toBeVisible();
});
