import { expect, test } from "vitest";
import { recordLines } from "../src/screens/record-lines";

const at = (hour: number) => new Date(Date.UTC(2026, 0, 1, hour)).toISOString();
const row = (match_id: string, finished: number, played?: number) => ({
  match_id,
  ranked: true,
  finished_at: at(finished),
  played_at: played === undefined ? null : at(played),
});
const saved = (id: string, hour: number, more = {}) => ({
  id,
  difficulty: "easy",
  startedAt: Date.parse(at(hour)),
  ticket: {},
  ending: { won: true, total: 30, hands: 9 },
  ...more,
});
const result = (id: string, hour: number, more = {}) => ({
  id,
  difficulty: "easy",
  jws: `e30.${Buffer.from(JSON.stringify({ played_at: at(hour) })).toString("base64url")}.`,
  ...more,
});
const listed = (device: object, rows?: object[]) =>
  recordLines("easy", { matches: [], waiting: [], rejected: [], ...device }, rows, () => false).map(
    ({ id, standing }) => `${id} ${standing}`,
  );

test("each finished match of the level is listed once, with what became of it", () => {
  const device = {
    matches: [
      saved("unfinished", 8, { ending: undefined }),
      saved("harder", 7, { difficulty: "expert" }),
      saved("queued", 6),
      saved("lesson", 5, { ticket: null, practice: true }),
      saved("ticketless", 4, { ticket: null }),
      saved("refused", 3),
      saved("sent", 2),
    ],
    waiting: [result("pruned", 1), result("queued", 6)],
    rejected: [result("refused", 3, { rejected: "bad_signature" })],
  };
  const later = ["queued waiting", "lesson practice", "ticketless unranked", "refused rejected"];
  expect(listed(device, [row("row", 9, 2)])).toEqual([...later, "row ranked", "pruned waiting"]);
  expect(listed(device)).toEqual([...later, "sent ranked", "pruned waiting"]);
});

test("a match that was uploaded late is listed where it was played", () => {
  const rows = [row("first", 9, 1), row("second", 5)];
  expect(listed({}, rows)).toEqual(["second ranked", "first ranked"]);
});

test("a clock that was set back shuffles neither the queue nor an upload", () => {
  const waiting = [result("first", 8), result("second", 2)];
  expect(listed({ waiting })).toEqual(["second waiting", "first waiting"]);
  const rows = [row("second", 9, 2), row("first", 9, 8)];
  expect(listed({}, rows)).toEqual(["second ranked", "first ranked"]);
});

test("a clock that runs ahead does not put an old match above a new one", () => {
  expect(listed({}, [row("new", 5), row("old", 3, 20)])).toEqual(["new ranked", "old ranked"]);
});

test("a quick match earns no points, but is not called unranked", () => {
  const rows = [true, false].map((rated, age) => ({
    ...row(`${age}`, 9 - age),
    ranked: false,
    rated,
  }));
  expect(listed({}, rows)).toEqual(["0 rated", "1 unranked"]);
});
