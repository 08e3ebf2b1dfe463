import { expect } from "@playwright/test";
import { INSTANT, newName, nextWin, PASSWORD, PLAYABLE, play } from "./player";
import { test as base } from "./server";
import type { WebDriverPage } from "./webdriver";
import { missingPrograms, WebKit } from "./webkit";

/** A win at Easy earns 10. */
const pointsFor = (wins: { online: number; offline: number }) => 10 * (wins.online + wins.offline);
const hook = (name: string) => `[data-testid=${name}]`;

const test = base.extend<{ phone: WebDriverPage }>({
  phone: async ({ server: _ }, use, info) => {
    const webkit = new WebKit();
    try {
      const phone = await webkit.open();
      await phone.resize(390, 844);
      await use(phone);
      // After a failure the browser may be stuck in a script, and never answer.
      if (info.status !== "passed") return;
      expect([...(await phone.faults()), ...webkit.strayRequests]).toEqual([]);
    } finally {
      await webkit.close();
      await info.attach("WebKit's output", { body: webkit.log });
    }
  },
});

if (missingPrograms.length && !process.env.REQUIRE_WEBKIT) {
  const reason = `Skipping WebKit, for want of ${missingPrograms.join(" and ")}`;
  // The reporter does not print a reason.
  console.warn(reason);
  test.skip(true, reason);
}

/** Gives whether the match is online. */
async function start(phone: WebDriverPage): Promise<boolean> {
  await phone.click(hook("start-easy"));
  await phone.waitFor(PLAYABLE);
  return (await phone.read(hook("mode"), "data-online"))[0] === "true";
}

async function passAndPlayByMouse(phone: WebDriverPage): Promise<void> {
  const held = () => phone.read(`${hook("hand")} button`, "data-card");
  const passed = (await held()).slice(0, 3);
  for (const card of passed) await phone.click(`[data-card="${card}"]`);
  await phone.click(hook("confirm-pass"));
  await expect.poll(held).not.toContain(passed[0]);
  await phone.click(PLAYABLE);
  await expect.poll(held).toHaveLength(12);
}

test("in WebKit, a player registers, plays online, and is credited once for a win offline", async ({
  phone,
  server,
}) => {
  const name = newName();
  await phone.goto(server.url + INSTANT);
  await phone.waitFor(hook("offline-ready"));
  await phone.click(hook("account"));
  await phone.type("input[name=username]", name);
  await phone.type("input[name=password]", PASSWORD);
  await phone.click(hook("register"));
  await phone.waitFor(hook("logout"));
  await phone.reload();
  await phone.waitFor(hook("offline-ready"));

  const wins = { online: 0, offline: 0 };
  // The page plays on the device if the server takes 5 s to answer, as a busy machine's may.
  for (let isOnline = false; !isOnline; ) {
    isOnline = await start(phone);
    await passAndPlayByMouse(phone);
    if (await play(phone)) wins[isOnline ? "online" : "offline"]++;
    const totals = await phone.read(`${hook("match-result")} ${hook("score-sheet")} tfoot td`);
    expect(Math.max(...totals.map(Number))).toBeGreaterThanOrEqual(100);
    await phone.click(hook("go-home"));
  }
  await expect.poll(() => server.pointsOf(name)).toBe(pointsFor(wins));

  await server.stop();
  await phone.reload();
  await phone.waitFor(hook("offline-ready"));
  const moves = await nextWin(phone);
  expect(await start(phone)).toBe(false);
  expect(await play(phone, { moves })).toBe(true);
  wins.offline++;
  await phone.click(hook("go-home"));
  await phone.reload();
  const waiting = async () =>
    Number((await phone.read(hook("pending-results"), "data-count"))[0] ?? 0);
  await expect.poll(waiting).toBe(1);

  await server.start();
  await expect.poll(waiting).toBe(0);
  await phone.reload();
  await phone.click(hook("open-board"));
  const row = `${hook("leaderboard")} [aria-current=true]`;
  await phone.waitFor(row);
  expect(await phone.read(`${row} th`)).toEqual([`${name}${wins.offline} offline`]);
  const [, points, count] = (await phone.read(`${row} td`)).map(Number);
  expect([points, count]).toEqual([pointsFor(wins), wins.online + wins.offline]);
});
