import { expect, test } from "vitest";
import { boardAfter, boardLedBy, brokenRule, legalCards } from "../src/rules/board";
import { parseCard, parseCards } from "../src/rules/cards";
import { STANDARD_RULES } from "../src/rules/rules";
import { handScores, matchWinner } from "../src/rules/score";

const cards = (text: string) => parseCards(text.split(" "));
const after = (plays: string) => plays.split(" ").map(parseCard).reduce(boardAfter, boardLedBy(0));

test("points stay out of the first trick unless nothing else is held", () => {
  const held = cards("2D 4D 5H KH 3S QS");
  expect(legalCards(after("2C"), held)).toEqual(cards("2D 4D 3S"));
  expect(brokenRule(after("2C"), held, parseCard("QS"))).toBe("no_points_on_first_trick");
  expect(legalCards(after("2C"), cards("5H KH QS"))).toEqual(cards("5H KH QS"));
});

test("the queen breaks hearts, and must be led by a hand of hearts before that", () => {
  const [unbroken, broken] = [after("2C 5C 9C AC 4D KD 8S 7D"), after("2C 5C 9C AC 4D KD QS 7D")];
  expect(brokenRule(unbroken, cards("8C 2H"), parseCard("2H"))).toBe("hearts_not_broken");
  expect(legalCards(broken, cards("8C 2H"))).toEqual(cards("8C 2H"));
  expect(legalCards(unbroken, cards("2H QS"))).toEqual(cards("QS"));
});

test("a moon scores against the others, and a shared lowest total ends nothing", () => {
  expect(handScores([25, 1, 0, 0], null, [0, 0, 0, 0], 1, STANDARD_RULES)).toEqual([25, 1, 0, 0]);
  expect(handScores([26, 0, 0, 0], null, [0, 0, 0, 0], 1, STANDARD_RULES)).toEqual([0, 26, 26, 26]);
  expect(matchWinner([60, 60, 106, 86], 12)).toBeNull();
  expect(matchWinner([61, 60, 100, 86], 12)).toBe(1);
});
