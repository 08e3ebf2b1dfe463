// A player who uses only the page's hooks.
import { randomUUID } from "node:crypto";
import { expect, type Page, type Route } from "@playwright/test";
import { staged } from "../../js/tests/python";
import type { Server } from "../../js/tests/server";
import { PLAIN_HOST } from "./chromium";

export const INSTANT = "/?lang=en&speed=instant";
export const PLAYABLE = "[data-testid=hand] button[aria-disabled=false]";
export const PASSWORD = "correct horse";

export const newName = () => `player ${randomUUID().slice(0, 8)}`;
export const hand = (page: Page) =>
  page.locator("[data-card]").evaluateAll((cards) => cards.map((card) => card.dataset.card));

export async function openReady(page: Page, address = INSTANT) {
  await page.goto(address);
  await expect(page.getByTestId("offline-ready")).toBeVisible();
}

/** Over plain HTTP there is no service worker, and so no `offline-ready`. */
export async function openPlain(page: Page, port: number) {
  const weights = page.waitForResponse(/weights/);
  await page.goto(`http://${PLAIN_HOST}:${port}${INSTANT}`);
  await (await weights).finished();
  await expect.poll(() => stored(page, "tickets")).toHaveLength(1);
}

export async function start(page: Page, level = "easy") {
  await page.getByTestId(`start-${level}`).click();
  await page.locator(PLAYABLE).first().waitFor();
}

/** A match to 50, where a test needs its end and not its length. */
export async function chooseShortMatch(page: Page) {
  await page.getByTestId("open-rules").click();
  await page.getByTestId("preset-short").check();
  await page.getByTestId("rules-done").click();
  await expect(page.getByTestId("rules-done")).toBeHidden();
}

export async function leave(page: Page) {
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByTestId("leave").click();
  await page.getByTestId("confirm-leave").click();
  await page.getByTestId("account").waitFor();
}

/** The page plays on the device if the server takes 5 s to answer, as a busy machine's may. */
export async function startOnline(page: Page, level = "easy") {
  await start(page, level);
  if ((await page.getByTestId("mode").getAttribute("data-online")) === "true") return;
  await leave(page);
  await startOnline(page, level);
}

/** The next such request reaches the server, and its answer goes to `lost` and not to the page. */
export async function loseAnswer(page: Page, address: string) {
  let keep: (answer: unknown) => void;
  const lost = new Promise<{ id: string }>((resolve) => {
    keep = resolve;
  });
  const lose = async (route: Route) => {
    const request = route.request();
    // Not `route.fetch`, which would let the answer's cookies through.
    const options = { method: "POST", headers: request.headers(), body: request.postData() };
    const url = request.url().replace(PLAIN_HOST, "127.0.0.1");
    keep(await (await fetch(url, options)).json());
    await route.abort();
  };
  await page.route(address, lose, { times: 1 });
  return { lost };
}

/** The texts of all that matches `selector` from now on, however briefly it is shown. */
export async function sightings(page: Page, selector: string) {
  const seen = await page.evaluateHandle((selector) => {
    const texts = new Map<Element, string>();
    new MutationObserver(() => {
      for (const each of document.querySelectorAll(selector)) texts.set(each, each.textContent);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    return texts;
  }, selector);
  return () => seen.evaluate((texts) => [...texts.values()]);
}

export async function signIn(page: Page, name: string, how = "register", password = PASSWORD) {
  await page.getByTestId("account").click();
  await page.locator("input[name=username]").fill(name);
  await page.locator("input[name=password]").fill(password);
  await page.getByTestId(how).click();
  await expect(page.getByTestId("logout")).toBeVisible();
}

export async function signOut(page: Page) {
  await page.getByTestId("account").click();
  await page.getByTestId("logout").click();
}

/** The server as the page's guest sees it from another device. */
export async function elsewhere(page: Page, server: Server) {
  const refresh_token = await page.evaluate(() => JSON.parse(localStorage["hearts.guest"]));
  const { access_token } = await server.call("POST", "/auth/refresh", { refresh_token });
  const call = (method: string, path: string, body?: object) =>
    server.call(method, path, body, access_token);
  const matches = async () => (await call("GET", "/matches")).matches;
  return { call, matches, statuses: async () => (await matches()).map(({ status }) => status) };
}

export async function continueLater(page: Page) {
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByTestId("go-home").click();
}

export async function waiting(page: Page, count: number) {
  const results = page.getByTestId("pending-results");
  if (count) await expect(results).toHaveAttribute("data-count", `${count}`);
  else await expect(results).toHaveCount(0);
}

/**
 * Plays inside the page, which is many times quicker than by mouse: the given moves, or else
 * ducking and discarding high, or if reckless always high. Stops after `most` moves, or at the
 * result of a match or a try. Returns whether it won.
 */
export const play = (
  page: Page,
  { moves = [] as (string | string[])[], most = 9999, isReckless = false } = {},
) =>
  page.evaluate(
    async ({ moves, most, isReckless, playable }) => {
      const find = (id: string) => document.querySelector<HTMLElement>(`[data-testid=${id}]`);
      const tap = (card: string) =>
        document.querySelector<HTMLElement>(`[data-card="${card}"]`)?.click();
      const breathe = () => new Promise((resolve) => setTimeout(resolve));
      const redrawn = () =>
        new Promise((resolve) => {
          new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(
            document.body,
            { subtree: true, childList: true, attributes: true },
          );
        });
      const height = (card: string) => (card === "QS" ? 20 : "23456789TJQKA".indexOf(card[0]));
      const texts = (selector: string) =>
        [...document.querySelectorAll<HTMLElement>(selector)].map(
          ({ dataset }) => dataset.card ?? dataset.played ?? "",
        );
      // Drawing every card is four fifths of the work.
      document.body.style.display = "none";
      const shown = (won: boolean | null) => {
        document.body.style.display = "";
        return won;
      };
      for (let made = 0; ; await breathe()) {
        const result = find("match-result") ?? find("trial-result");
        if (result) return shown(result.dataset.won === "true");
        const legal = texts(playable).sort((a, b) => height(b) - height(a));
        if (made >= most && (legal.length || find("next-hand"))) return shown(null);
        const nextHand = find("next-hand");
        nextHand?.click();
        if (!legal.length) {
          if (!nextHand) await redrawn();
          continue;
        }
        const [top] = texts(".winning");
        const losers = legal.filter(
          (card) =>
            top &&
            (card[1] !== top[1] ||
              "23456789TJQKA".indexOf(card[0]) < "23456789TJQKA".indexOf(top[0])),
        );
        const card = isReckless ? legal[0] : (losers[0] ?? legal.at(-1));
        const move = moves[made++] ?? (find("confirm-pass") ? legal.slice(0, 3) : card);
        for (const each of [move].flat()) tap(each);
        if (Array.isArray(move)) {
          await breathe();
          find("confirm-pass")?.click();
        }
      }
    },
    { moves, most, isReckless, playable: PLAYABLE },
  );

/** Ends a shared match, which one reckless player makes a quarter shorter. Gives whether each won. */
export const playTogether = (people: Page[]) =>
  Promise.all(people.map((person, seat) => play(person, { isReckless: seat === 0 })));

/** Reads a whole store of the page's database, after putting any `records` into it. */
export const stored = (page: Page, store: string, ...records: object[]) =>
  page.evaluate(
    ({ store, records }) =>
      // biome-ignore lint/suspicious/noExplicitAny: the records are of three kinds
      new Promise<any[]>((resolve) => {
        const opening = indexedDB.open("hearts");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(store, "readwrite");
          for (const record of records) transaction.objectStore(store).put(record);
          const all = transaction.objectStore(store).getAll();
          transaction.oncomplete = () => {
            opening.result.close();
            resolve(all.result);
          };
        };
      }),
    { store, records },
  );

/** Skips the ticket ahead to a match that can be won, and gives the moves that win it. */
export async function nextWin(page: Page, level = "easy"): Promise<(string | string[])[]> {
  const owner = await page.evaluate(() => JSON.parse(localStorage["hearts.user"]).id);
  // The one that the page will spend: a guest's is anyone's.
  const ticket = (await stored(page, "tickets"))
    .sort((a, b) => b.next - a.next)
    .find((each) => each.owner.guest || each.owner.id === owner);
  const { index, moves } = await staged("winning", JSON.stringify(ticket), level);
  await stored(page, "tickets", { ...ticket, next: index });
  return moves;
}

export async function openOnDevice(page: Page) {
  const [, , open] = new URL(page.url()).hash.split("/");
  return (await stored(page, "matches")).find(({ id }) => id === open);
}

/** Stores all but the last of `moves` in the device's open match, reopens it, and plays that one. */
export async function playLastOf(page: Page, moves: (string | string[])[]) {
  const [{ hash }, match] = [new URL(page.url()), await openOnDevice(page)];
  // Neither a reload nor a new entry in the history, since the test may go on to use either.
  const show = (hash: string) =>
    page.evaluate((hash) => {
      history.replaceState(history.state, "", hash);
      dispatchEvent(new PopStateEvent("popstate"));
    }, hash);
  await show("#/settings");
  await page.getByTestId("mode").waitFor({ state: "detached" });
  await stored(page, "matches", { ...match, moves: moves.slice(0, -1) });
  await show(hash);
  return play(page, { moves: moves.slice(-1) });
}

/** Ends a standard match that has just begun on the device, where its winner does not matter. */
export async function skipToTheEnd(page: Page) {
  await page.locator(PLAYABLE).first().waitFor();
  const { seed, difficulty } = await openOnDevice(page);
  await playLastOf(page, await staged("moves_to_the_end", seed, difficulty));
}

/** Only the last card is tapped, unless the test is of the play itself and asks for it `whole`. */
export async function winOffline(
  page: Page,
  level = "easy",
  { stays = false, whole = false } = {},
) {
  const moves = await nextWin(page, level);
  await start(page, level);
  await expect(page.getByTestId("mode")).toHaveAttribute("data-online", "false");
  expect(await (whole ? play(page, { moves }) : playLastOf(page, moves))).toBe(true);
  if (!stays) await page.getByTestId("go-home").click();
}

const positions = new Map<string, object>();

/** Opens a practice match at one of the positions that tests/support/staging.py can find. */
export async function stage(page: Page, name: string) {
  if (!positions.has(name)) positions.set(name, await staged("position", name));
  const terms = { owner: null, difficulty: "easy", bots: 1, practice: true, ticket: null };
  await stored(page, "matches", {
    id: name,
    startedAt: Date.now(),
    ...terms,
    ...positions.get(name),
  });
  await page.evaluate((id) => {
    location.hash = `#/device/${id}`;
  }, name);
  await page
    .getByTestId("mode")
    .filter({ hasText: /Practice|ហាត់លេង/ })
    .waitFor();
  await page.locator(`${PLAYABLE}, [data-testid=next-hand]`).first().waitFor();
}
