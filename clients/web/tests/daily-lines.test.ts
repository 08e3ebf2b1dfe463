import { afterEach, expect, test, vi } from "vitest";
import { dayAfter, isDay } from "../src/screens/daily/days";
import { beatenText, chatLines } from "../src/screens/daily/lines";
import { settings } from "../src/settings";
import { addTexts } from "../src/text";
import en from "../src/text/en/later";
import km from "../src/text/km/later";

// The real ones are read from a browser.
vi.mock("../src/settings", () => ({ settings: { value: { lang: "en" } } }));
addTexts({ en, km });
afterEach(() => {
  settings.value.lang = "en";
});

const day = (par: number, streak: number, players: Record<number, number>) => ({
  date: "2026-03-09",
  par,
  streak,
  spread: Object.entries(players).map(([score, players]) => ({ score: Number(score), players })),
});

test("the lines tell the score, the players beaten and the streak", () => {
  expect(chatLines(14, day(31, 4, { 5: 1, 14: 3, 20: 5, 60: 2 })).split("\n")).toEqual([
    "Hearts · Daily deal of 9/3/2026",
    "My score: 14 (lower is better)",
    "🏆 I beat the Expert!",
    "🟩🟩🟩🟩🟩🟩🟩⬜⬜⬜",
    "Players I beat: 7 of 10",
    "🔥 Days in a row: 4",
  ]);
});

test("the day's only player, behind par on a first day, has nothing more to boast of", () => {
  const standing = day(31, 1, { 40: 1 });
  expect(chatLines(40, standing)).toBe(
    "Hearts · Daily deal of 9/3/2026\nMy score: 40 (lower is better)",
  );
  expect(beatenText(40, standing)).toBe("Nobody else has a score on this deal.");
});

test("an equal score beats nobody, and matches the Expert", () => {
  expect(
    chatLines(0, day(0, 1, { 0: 3 }))
      .split("\n")
      .slice(2),
  ).toEqual(["🏆 I matched the Expert!", "⬜⬜⬜⬜⬜⬜⬜⬜⬜⬜", "Players I beat: 0 of 2"]);
});

test.each(["en", "km"] as const)(
  "in %s, neither the hands nor par can be read from them",
  (lang) => {
    settings.value.lang = lang;
    const lines = (par: number, hands: number[]) =>
      chatLines(26, { ...day(par, 2, { 26: 1, 50: 1 }), match: { hands } });
    const [moonAgainst, twoQueens] = [
      [0, 26, 0, 0],
      [13, 0, 0, 13],
    ];
    expect(lines(41, moonAgainst)).toBe(lines(77, twoQueens));
    expect(lines(41, moonAgainst)).toContain("26");
  },
);

test("a day is one of the calendar, and its neighbours cross months and years", () => {
  expect(["2024-02-29", "2026-12-31"].map(isDay)).toEqual([true, true]);
  const others = ["2026-02-29", "2026-13-01", "2026-3-9", "0000-01-01", "2026-03-09T00", "today"];
  expect(others.filter(isDay)).toEqual([]);
  expect([dayAfter("2024-03-01", -1), dayAfter("2026-12-31", 1)]).toEqual([
    "2024-02-29",
    "2027-01-01",
  ]);
});
