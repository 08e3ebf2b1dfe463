import { STANDARD_RULES } from "hearts-client/rules";
import { expect, test } from "vitest";
import { gainOf, moonIn } from "../src/table/moon";

const JACK = { ...STANDARD_RULES, jack_of_diamonds: true };

test.each([
  ["no moon", STANDARD_RULES, [13, 13, 0, 0], null],
  ["no moon, with the Jack", JACK, [25, 1, -10, 0], null],
  ["a moon that is added", STANDARD_RULES, [26, 0, 26, 26], { shooter: 1, isAdded: true }],
  ["a shooter with the Jack", JACK, [26, 26, -10, 26], { shooter: 2, isAdded: true }],
  ["a victim with the Jack", JACK, [16, 26, 26, 0], { shooter: 3, isAdded: true }],
  ["a moon that is subtracted", STANDARD_RULES, [0, 0, -26, 0], { shooter: 2, isAdded: false }],
  ["the same, beside the Jack", JACK, [-10, -26, 0, 0], { shooter: 1, isAdded: false }],
])("a row of scores shows %s", (_, rules, scores, moon) => {
  expect(moonIn(scores, rules)).toEqual(moon);
});

test.each([
  ["the Queen given away", [13, 13, 0, 0], [0, 13, 13, 0], 13],
  ["the Jack lost", [-10, 13, 13, 0], [0, 3, 13, 0], -10],
  ["a moon in place of a clean hand", [0, 13, 13, 0], [0, 26, 26, 26], 13],
  ["the same, subtracted", [0, 13, 13, 0], [-26, 0, 0, 0], 13],
  ["a moon let through for nothing", [4, 22, 0, 0], [0, -26, 0, 0], -9],
  ["the same, added", [4, 22, 0, 0], [26, 0, 26, 26], -9],
])("a try counts %s", (_, before, after, gain) => {
  expect(gainOf(0, before, after)).toBe(gain);
});
