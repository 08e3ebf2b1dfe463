// Friends who come and go.
import { type Browser, expect, type Page } from "@playwright/test";
import { elsewhere, hand, INSTANT, leave, openReady, PLAYABLE, play, sightings } from "./player";
import { type Server, test } from "./server";

const phones: Page[] = [];
test.afterEach(() => Promise.all(phones.splice(0).map((phone) => phone.close())));

async function invited(browser: Browser, server: Server, code: string) {
  const phone = await browser.newPage({ serviceWorkers: "block" });
  phones.push(phone);
  await phone.goto(`${server.url}${INSTANT}#/join/${code}`);
  return phone;
}

async function host(page: Page, server: Server, terms: object) {
  await openReady(page);
  const { call } = await elsewhere(page, server);
  const match = await call("POST", "/matches", { difficulty: "easy", turn_seconds: 600, ...terms });
  await page.evaluate((id) => location.assign(`#/match/${id}`), match.id);
  await page.getByTestId("seats").waitFor();
  return match.code;
}

const ownName = async (page: Page) =>
  (await page.getByText(/ \(you\)$/).innerText()).replace(" (you)", "");

const setHidden = (page: Page, hidden: boolean) =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

test("a host who steps out keeps the seat, and the friend frees a dead one and starts", async ({
  page,
  browser,
  server,
}) => {
  const code = await host(page, server, { humans: 4 });
  const hostName = await ownName(page);
  await page.goBack();
  const friend = await invited(browser, server, code);
  const seats = friend.getByTestId("seats").getByRole("listitem");
  await expect(seats.first()).toContainText("Not here");
  const gone = await invited(browser, server, code);
  const goneName = await ownName(gone);
  await friend.getByRole("button", { name: `Free the seat of ${goneName}` }).click();
  await expect(seats.nth(2)).toHaveText("Open seat");
  await expect(gone.getByTestId("sit-again")).toBeVisible();
  await friend.getByTestId("start-now").click();
  await expect(friend.getByTestId("seat-0")).toContainText("away");
  await gone.getByTestId("sit-again").click();
  await expect(gone.getByTestId("seat-2")).toHaveClass(/at-0/);

  await page.reload();
  await expect(page.getByTestId("resume")).toContainText("the computer moves for you");
  await page.getByTestId("resume").click();
  await expect(page.locator(PLAYABLE)).toHaveCount(13);
  expect(await ownName(page)).toBe(hostName);
});

test("a latecomer takes a dead seat, a leaver comes back, and everyone is told", async ({
  page,
  browser,
  server,
}) => {
  const code = await host(page, server, { humans: 2 });
  const inChatApp = await invited(browser, server, code);
  await expect(inChatApp.locator(PLAYABLE)).toHaveCount(13);
  const [dealt, name] = [await hand(inChatApp), await ownName(inChatApp)];
  await inChatApp.goto("about:blank");
  await expect(page.getByTestId("seat-1")).toContainText("away");
  const told = await sightings(page, "[data-testid=notice-sat_down], [data-testid=notice-left]");

  const friend = await invited(browser, server, code);
  await expect.poll(() => hand(friend)).toEqual(dealt);
  await expect.poll(told).toEqual([`A player has sat down as ${name}.`]);
  await friend.getByRole("button", { name: "Menu" }).click();
  await friend.getByTestId("leave").click();
  await expect(friend.getByRole("dialog")).toContainText("The computer takes your seat.");
  await expect(friend.getByRole("dialog")).not.toContainText("loss");
  await friend.keyboard.press("Escape");
  await leave(friend);
  await expect.poll(told).toContain(`${name} left. The computer has that seat.`);
  await expect(page.getByTestId("seat-1").getByTestId("robot")).toBeVisible();
  await friend.getByTestId("sit-again").click();
  await expect(friend.getByTestId("seat-1")).toHaveClass(/at-0/);
  await expect(page.getByTestId("seat-1").getByTestId("robot")).toHaveCount(0);
});

test("a hidden tab is called when the table starts and when its turn comes", async ({
  page,
  browser,
  server,
}) => {
  const code = await host(page, server, { humans: 2 });
  await page.getByRole("heading").click();
  const calls = await page.evaluateHandle(() => {
    const calls = { notes: 0, vibrations: 0 };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      calls.notes += Number(document.hidden);
      start.call(this, when);
    };
    navigator.vibrate = () => ++calls.vibrations > 0;
    return calls;
  });
  await setHidden(page, true);
  const friend = await invited(browser, server, code);
  await expect(page).toHaveTitle(/The match has started/);
  const first = await calls.jsonValue();
  expect(first.vibrations).toBe(1);
  expect(first.notes).toBeGreaterThan(0);
  await setHidden(page, false);
  await expect(page).toHaveTitle("Hearts");

  for (const place of [0, 1, 2]) await page.locator(PLAYABLE).nth(place).click();
  await page.getByTestId("confirm-pass").click();
  await page.getByText("Waiting for the others to pass").waitFor();
  await setHidden(page, true);
  await expect(page).toHaveTitle("Hearts");
  play(friend, { most: 2 }).catch(() => {});
  await expect(page).toHaveTitle(/Your turn/);
  expect(await calls.jsonValue()).toEqual({ notes: 2 * first.notes, vibrations: 2 });
});

test("both are told of a stand-in's move, the absent one on coming back", async ({
  page,
  browser,
  server,
}) => {
  const code = await host(page, server, { humans: 2, turn_seconds: 3 });
  const told = await sightings(page, "[data-testid=notice-stood_in]");
  const friend = await invited(browser, server, code);
  const name = await ownName(friend);
  await expect.poll(told).toContain(`The computer moved for ${name}.`);
  await friend.reload();
  await expect(friend.getByTestId("notice-moved_for_you")).toContainText("made for you");
});

test("the clock is held behind a hand's score, and started when the player can act", async ({
  page,
  browser,
  server,
}) => {
  const said: number[] = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { type, in_seconds } = JSON.parse(`${payload}`);
      if (type === "ready") said.push(in_seconds);
    }),
  );
  const friend = await invited(browser, server, await host(page, server, { humans: 2 }));
  await Promise.all([page, friend].map((each) => play(each, { most: 14 })));
  await expect.poll(() => said.at(-1)).toBe(15);
  await page.getByTestId("next-hand").click();
  await expect.poll(() => said.at(-1)).toBe(0);
  await expect(page.getByTestId("seat-0").getByRole("timer")).toBeVisible();
});

test("Back from a quick match's wait cancels it, and a reload does not", async ({
  page,
  server,
}) => {
  await server.start({ HEARTS_QUICK_WAIT_SECONDS: "600" });
  await openReady(page);
  const other = await elsewhere(page, server);
  await page.getByTestId("open-friends").click();
  await page.getByTestId("quick-match").click();
  await page.getByTestId("seats").waitFor();
  await page.reload();
  await page.getByTestId("seats").waitFor();
  expect(await other.statuses()).toEqual(["waiting"]);
  await page.goBack();
  await expect.poll(other.statuses).not.toContain("waiting");
  await expect(page.getByTestId("resume")).toHaveCount(0);
  expect((await other.call("GET", "/me/history")).total).toBe(0);
});

test("a dead link says so, and leads on and not round again", async ({ page }) => {
  await page.goto(`${INSTANT}#/join/AAAA%E1%9F`);
  await expect(page.getByRole("alert")).toContainText("No table has this code.");
  await expect(page.getByRole("button", { name: "Try again" })).toHaveCount(0);
  await page.getByRole("button", { name: "Make a table" }).click();
  await expect(page.getByTestId("make-table")).toBeVisible();
});
