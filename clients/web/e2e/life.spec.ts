// An online match from its request to its end, on a network that loses answers.
import { expect, type Page } from "@playwright/test";
import {
  continueLater,
  elsewhere,
  INSTANT,
  leave,
  loseAnswer,
  newName,
  openPlain,
  openReady,
  play,
  signIn,
  skipToTheEnd,
  stage,
  start,
  startOnline,
} from "./player";
import { test } from "./server";

const shownId = (page: Page) => page.url().split("/").at(-1);
const expectOffline = (page: Page) =>
  expect(page.getByTestId("mode")).toHaveAttribute("data-online", "false");

async function startWithAnswerLost(page: Page) {
  const { lost } = await loseAnswer(page, "**/matches");
  await start(page);
  await expectOffline(page);
  return await lost;
}

/** The page writes a time in the browser's zone, which is set below. */
const phnomPenhText = (moment: string) =>
  new Date(Date.parse(moment) + 7 * 3_600_000)
    .toISOString()
    .replace(/(\d+)-0?(\d+)-0?(\d+)T0?(\d+:\d+).*/, "$3/$2/$1 $4");
test.use({ timezoneId: "Asia/Phnom_Penh" });

test("a match whose answer was lost is not listed, and is the next one played", async ({
  page,
  server,
}) => {
  await openReady(page);
  const other = await elsewhere(page, server);
  const begunElsewhere = await other.call("POST", "/matches", { difficulty: "easy" });
  const unseen = await startWithAnswerLost(page);
  await leave(page);
  await page.reload();
  await page.getByTestId("resume").first().waitFor();
  await expect(page.getByTestId("resume")).toHaveCount(1);
  await page.getByTestId("resume").click();
  expect(shownId(page)).toBe(begunElsewhere.id);
  await page.goBack();

  await startOnline(page);
  expect(shownId(page)).toBe(unseen.id);
  expect(await other.matches()).toHaveLength(2);
  await continueLater(page);
  await expect(page.getByTestId("resume")).toHaveCount(2);
  await startOnline(page);
  expect(await other.matches()).toHaveLength(3);
});

test("an answer that comes too late makes no second match, also over plain HTTP", async ({
  page,
  server,
}) => {
  await openPlain(page, server.port);
  const other = await elsewhere(page, server);
  server.process.kill("SIGSTOP");
  await start(page).finally(() => server.process.kill("SIGCONT"));
  await expectOffline(page);
  await leave(page);
  await startOnline(page);
  expect((await other.matches()).map(({ id }) => id)).toEqual([shownId(page)]);
});

test("a key is kept for its own form and player, and dropped once its match has ended", async ({
  page,
  server,
}) => {
  await openReady(page);
  const other = await elsewhere(page, server);
  const unseen = await startWithAnswerLost(page);
  await leave(page);
  await startOnline(page, "normal");
  await expect(page.getByTestId("mode")).toHaveText("Normal · Online");
  await continueLater(page);
  await other.call("DELETE", `/matches/${unseen.id}`);
  await startOnline(page);
  expect(await other.statuses()).toEqual(["playing", "playing", "abandoned"]);
  await continueLater(page);

  const owner = newName();
  await signIn(page, owner);
  const owners = await startWithAnswerLost(page);
  await leave(page);
  await page.getByTestId("account").click();
  await page.getByTestId("logout").click();
  await startOnline(page);
  expect(shownId(page)).not.toBe(owners.id);
  await continueLater(page);
  await signIn(page, owner, "login");
  await startOnline(page);
  expect(shownId(page)).toBe(owners.id);
});

test("Play again with its answer lost makes one match", async ({ page, server }) => {
  await openReady(page);
  await stage(page, "win");
  await play(page);
  const { lost } = await loseAnswer(page, "**/matches");
  await page.getByTestId("play-again").click();
  await expectOffline(page);
  const unseen = await lost;
  await leave(page);
  await page.getByLabel("Practice").check();
  await startOnline(page);
  expect(shownId(page)).toBe(unseen.id);
  expect(await (await elsewhere(page, server)).matches()).toHaveLength(1);
});

for (const [button, path] of [
  ["make-table", "**/matches"],
  ["quick-match", "**/matches/quick"],
]) {
  test(`${button}, tapped again after a lost answer and a reload, gives the same seat`, async ({
    page,
    server,
  }) => {
    await openReady(page, `${INSTANT}#/friends`);
    const other = await elsewhere(page, server);
    await loseAnswer(page, path);
    await page.getByTestId(button).click();
    await expect(page.getByRole("alert")).toHaveText("The server cannot be reached just now.");
    // A quick match that has begun takes nobody in, so only the key can lead back to it.
    if (button === "quick-match") await expect.poll(other.statuses).toEqual(["playing"]);
    await page.reload();
    await page.getByTestId(button).click();
    await page.waitForURL(/#\/match\//);
    expect((await other.matches()).map(({ id }) => id)).toEqual([shownId(page)]);
  });
}

test("a quick match's seat that was never seen is given up on the first screen", async ({
  page,
  server,
}) => {
  await server.start({ HEARTS_QUICK_WAIT_SECONDS: "600" });
  await openReady(page, `${INSTANT}#/friends`);
  const other = await elsewhere(page, server);
  await loseAnswer(page, "**/matches/quick");
  await page.getByTestId("quick-match").click();
  await page.getByRole("alert").waitFor();
  expect(await other.statuses()).toEqual(["waiting"]);
  await page.getByRole("button", { name: "Back" }).click();
  await expect.poll(other.statuses).not.toContain("waiting");
  await expect(page.getByTestId("resume")).toHaveCount(0);
  await page.getByTestId("open-friends").click();
  await page.getByTestId("quick-match").click();
  await expect(page.getByText(/Starts in \d+ s/)).toBeVisible();
});

test("with too many matches open, the page says so and one tap plays offline", async ({
  page,
  server,
}) => {
  await server.start({ HEARTS_RATE_LIMITS: "on" });
  await openReady(page);
  const other = await elsewhere(page, server);
  for (let made = 0; made < 30; made++)
    await other.call("POST", "/matches", { difficulty: "easy" });
  await page.getByTestId("open-friends").click();
  for (const button of ["quick-match", "make-table"]) await page.getByTestId(button).click();
  await expect(page.getByRole("alert")).toHaveText([/too many unfinished/, /too many unfinished/]);
  await page.getByTestId("play-on-device").first().click();
  await expect(page.getByTestId("mode")).toHaveText("Normal · Offline");
});

for (const [code, words] of [
  ["too_many_matches", "too many unfinished matches"],
  ["daily_match_limit", "all the ranked online matches for today"],
  ["rate_limited", "Wait a minute"],
]) {
  test(`${code} offers the same level offline, on the first screen and after a match`, async ({
    page,
  }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await openReady(page);
    await page.route("**/matches", (route) => route.fulfill({ status: 429, json: { code } }));
    await page.getByTestId("start-expert").click();
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(page.getByTestId("play-on-device")).toBeInViewport({ ratio: 1 });
    await page.getByTestId("play-on-device").click();
    await expect(page.getByTestId("mode")).toHaveText("Expert · Offline");
    await skipToTheEnd(page);
    await page.getByTestId("play-again").click();
    await page.getByTestId("play-on-device").click();
    await expect(page.getByTestId("mode")).toHaveText("Expert · Offline");
  });
}

test("the menu and the list say when an idle match or an invitation ends", async ({
  page,
  server,
}) => {
  await openReady(page);
  const other = await elsewhere(page, server);
  const invitation = await other.call("POST", "/matches", { difficulty: "easy", humans: 2 });
  await startOnline(page);
  await play(page, { most: 2 });
  const [{ expires_at }] = await other.matches();
  const sentence = `If nobody plays, it ends on ${phnomPenhText(expires_at)}.`;
  await page.getByRole("button", { name: "Menu" }).click();
  await expect(page.getByTestId("expiry")).toHaveText(`${sentence} That would count as a loss.`);
  await page.getByTestId("go-home").click();
  await expect(page.getByTestId("resume")).toContainText([
    sentence,
    `The invitation runs out on ${phnomPenhText(invitation.expires_at)}.`,
  ]);
});

test("a player who comes back to a match that has run out is told, once", async ({
  page,
  server,
}) => {
  await openReady(page);
  const other = await elsewhere(page, server);
  await startOnline(page, "normal");
  await continueLater(page);
  await startOnline(page);
  await play(page, { most: 2 });
  await page.goto("about:blank");
  await server.start({ HEARTS_IDLE_MATCH_SECONDS: "1" });
  await page.clock.setSystemTime(Date.now() + 15 * 86_400_000);
  await expect.poll(other.statuses).toEqual(["abandoned", "abandoned"]);

  await page.goto(INSTANT);
  await expect(page.getByRole("alert")).toHaveText(/^Easy.*by itself\. It counts as a loss\.$/);
  await page.getByTestId("go-home").click();
  await expect(page.getByTestId("ended")).toHaveText(/^Normal.*this match ended by itself\.\s*$/);
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByTestId("ended")).toHaveCount(0);
  await other.call("POST", "/matches", { difficulty: "easy", humans: 2 });
  await page.reload();
  await page.getByTestId("resume").waitFor();
  await expect(page.getByTestId("ended")).toHaveCount(0);
});

test("a host is told when the invitation runs out, and a leaver is not told that it did", async ({
  page,
  server,
}) => {
  await openReady(page);
  await startOnline(page);
  await (await elsewhere(page, server)).call("DELETE", `/matches/${shownId(page)}`);
  await expect(page.getByTestId("ended")).toContainText("it was left");
  await server.start({ HEARTS_INVITATION_SECONDS: "5" });
  await page.getByTestId("go-home").click();
  await page.getByTestId("open-friends").click();
  await page.getByTestId("make-table").click();
  await expect(page.getByTestId("ended")).toContainText("The invitation ran out");
});

test("leaving warns of a loss just where it records one", async ({ page, server }) => {
  const confirm = async (question: string) => {
    await expect(page.getByRole("dialog").locator("p")).toHaveText(question);
    await page.getByTestId("confirm-leave").click();
    await expect(page.getByRole("dialog")).toHaveCount(0);
  };
  const fromMenu = async () => {
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByTestId("leave").click();
  };
  const fromList = async () => {
    await continueLater(page);
    await page.getByRole("button", { name: "Leave the match" }).click();
  };
  await openReady(page);
  const other = await elsewhere(page, server);
  const losses = async () => (await other.call("GET", "/me/stats")).easy.played;
  for (const [earlier, ask] of [fromMenu, fromList].entries()) {
    await startOnline(page);
    await ask();
    await confirm("Leave for good?");
    expect(await losses()).toBe(earlier);
    await startOnline(page);
    await play(page, { most: 1 });
    await ask();
    await confirm("Leave for good? That would count as a loss.");
    expect(await losses()).toBe(earlier + 1);
  }
  await startOnline(page, "normal");
  await play(page, { most: 1 });
  await fromMenu();
  await confirm("Leave for good? That would count as a loss. For your rating it is last place.");
  for (const [label, begin] of [
    ["Practice", startOnline],
    ["Play on this device", start],
  ] as const) {
    await page.getByLabel(label).check();
    await begin(page);
    await play(page, { most: 1 });
    await fromMenu();
    await confirm("Leave for good?");
  }
  expect(await losses()).toBe(2);

  await other.call("POST", "/matches", { difficulty: "easy" });
  await page.reload();
  await page.getByRole("button", { name: "Leave the match" }).click();
  await confirm("Leave for good? If you have made a move in it, that would count as a loss.");
});
