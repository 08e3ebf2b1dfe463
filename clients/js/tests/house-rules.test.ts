import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { readLog } from "../src/offline/solo";
import { cardText, type Move, parseCard, parseCards } from "../src/rules/cards";
import { seedHash } from "../src/rules/deal";
import { handDealt } from "../src/rules/hand";
import { awaited, type Match, matchAfter, startMatch } from "../src/rules/match";
import { type Rules, readRules, STANDARD_RULES } from "../src/rules/rules";
import { handScores, matchWinner } from "../src/rules/score";
import { viewJson, viewOf } from "../src/rules/view";
import { breathe } from "./bots";
import { ROOT, staged } from "./python";

const ORACLE = resolve(ROOT, "../shared/oracle");
const CYCLE = ["left", "right", "across", "none"];
const SWITCHES = {
  passing: ["cycle", "left", "none"],
  jack_of_diamonds: [false, true],
  moon: ["add", "subtract", "either"],
  queen_breaks_hearts: [true, false],
  points_on_first_trick: [false, true],
};
const EVERY_COMBINATION: Rules[] = Object.entries(SWITCHES).reduce(
  (sofar, [name, values]) => sofar.flatMap((rules) => values.map((v) => ({ ...rules, [name]: v }))),
  [{ target: 40 }, { hands: 5, target: 25 }].map(readRules),
);

const cards = (text: string) => parseCards(text.split(" "));
const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);

describe.skipIf(!existsSync(ORACLE) && !process.env.REQUIRE_ORACLE)("OpenSpiel", () => {
  test.each(["hands", "house-rules"])("agrees on every legal card and score of %s", (name) => {
    const lines = readFileSync(resolve(ORACLE, `${name}.jsonl`), "utf8")
      .trim()
      .split("\n");
    expect(lines.length).toBeGreaterThanOrEqual(400);
    for (const told of lines.map((line) => JSON.parse(line))) {
      const number = CYCLE.indexOf(told.pass_direction) + 1;
      const hand = handDealt(number, told.dealt.map(cards), readRules(told.rules));
      let match: Match = { ...startMatch(""), hand };
      for (const [seat, pass] of told.passes.entries())
        if (pass) [match] = matchAfter(match, seat, cards(pass));
      const plays = told.plays.map(([, card]) => {
        const [seat] = awaited(match);
        const { legal } = viewOf(match, seat);
        [match] = matchAfter(match, seat, parseCard(card));
        return [seat, card, legal.map(cardText).join(" ")];
      });
      expect([plays, match.scores]).toEqual([told.plays, [told.scores]]);
    }
  });
});

/** Moves at random, but for seat 0, which in odd hands is dealt the top cards and plays for a moon. */
function* lopsidedMatch(rules: Rules, seed: string) {
  let state = Number.parseInt(seed.slice(0, 7), 16) + 1;
  const pick = <T>(items: readonly T[]): T => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const byRank = (a: number, b: number) => (b % 13) - (a % 13);
  for (let match = startMatch(seed, rules); match.winner === null; ) {
    const { number, held, board } = match.hand;
    const isLopsided = number % 2 === 1;
    if (isLopsided && held.flat().length === 52 && !match.hand.passed.flat().length) {
      const deck = held.flat().sort(byRank);
      const dealt = [
        deck.splice(0, 13),
        ...[0, 1, 2].map((n) => deck.filter((_, i) => i % 3 === n)),
      ];
      const inOrder = dealt.map((each) => each.sort((a, b) => a - b));
      match = { ...match, hand: handDealt(number, inOrder, board.rules) };
    }
    const seat = pick(awaited(match));
    const view = viewJson(match, seat);
    const legal = [...parseCards(view.legal)].sort(byRank);
    let move: Move = isLopsided && seat === 0 ? legal[0] : pick(legal);
    if (view.phase === "passing") move = legal.slice(-3);
    const [after, events] = matchAfter(match, seat, move);
    yield { view, events, after };
    match = after;
  }
}

/** The rule book again, on card texts. */
function allowed({ hand, tricks }, rules: Rules): string[] {
  const preferring = (isFit: (card: string) => boolean, cards = hand) =>
    cards.some(isFit) ? cards.filter(isFit) : cards;
  const played = tricks.flatMap((trick) => trick.cards);
  if (!played.length) return ["2C"];
  if (played.length % 4 === 0) {
    const breaks = (card) => card[1] === "H" || (card === "QS" && rules.queen_breaks_hearts);
    return played.some(breaks) ? hand : preferring((card) => card[1] !== "H");
  }
  const following = preferring((card) => card[1] === tricks.at(-1).cards[0][1]);
  if (played.length > 4 || rules.points_on_first_trick) return following;
  return preferring((card) => card[1] !== "H" && card !== "QS", following);
}

function winnerOf(totals: number[], hands: number, rules: Rules) {
  const [lowest, next, , highest] = [...totals].sort((a, b) => a - b);
  const isDue = rules.hands ? hands >= rules.hands : highest >= rules.target;
  return isDue && lowest < next ? totals.indexOf(lowest) : null;
}

test("every combination of the switches plays by the rule book", async () => {
  expect(new Set(EVERY_COMBINATION.map((rules) => JSON.stringify(rules))).size).toBe(144);
  const moons = new Set<string>();
  for (const rules of EVERY_COMBINATION) {
    let [penalties, jack] = [
      [0, 0, 0, 0],
      [0, 0, 0, 0],
    ];
    const [seen, expected] = [[], []];
    const check = (found: unknown, due: unknown) => [seen.push(found), expected.push(due)];
    for (const { view, events, after } of lopsidedMatch(rules, seedHash(JSON.stringify(rules)))) {
      const direction = rules.passing === "cycle" ? CYCLE[(view.hand_no - 1) % 4] : rules.passing;
      const points = penalties.map((taken, seat) => taken + jack[seat]);
      check([view.pass_direction, view.points, view.rules], [direction, points, rules]);
      if (view.phase === "playing")
        check(
          [view.legal, view.received.length],
          [allowed(view, rules), direction === "none" ? 0 : 3],
        );
      const [played, won, scored] = events;
      if (won?.type !== "trick_won" || played.type !== "played") continue;
      const trick = [...view.tricks.at(-1).cards, played.card];
      const taken = sum(trick.map((card) => (card === "QS" ? 13 : Number(card[1] === "H"))));
      const bonus = rules.jack_of_diamonds && trick.includes("JD") ? -10 : 0;
      penalties[won.seat] += taken;
      jack[won.seat] += bonus;
      check(won.points, taken + bonus);
      if (scored?.type !== "hand_scored") continue;
      const plus = (scores: number[], more = view.totals) =>
        scores.map((n, seat) => n + more[seat]);
      const shooter = penalties.includes(26) ? penalties.indexOf(26) : null;
      let scores = plus(penalties, jack);
      if (shooter !== null) {
        scores = plus(
          penalties.map((n) => (n ? 0 : 26)),
          jack,
        );
        const winner = winnerOf(plus(scores), view.hand_no, rules);
        const subtracts =
          rules.moon === "subtract" ||
          (rules.moon === "either" && ![null, shooter].includes(winner));
        if (subtracts)
          scores = plus(
            penalties.map((n) => (n ? -26 : 0)),
            jack,
          );
        moons.add(`${rules.moon} ${subtracts}`);
      }
      check(
        [scored.scores, scored.moon, after.totals, after.winner],
        [scores, shooter, plus(scores), winnerOf(plus(scores), view.hand_no, rules)],
      );
      [penalties, jack] = [
        [0, 0, 0, 0],
        [0, 0, 0, 0],
      ];
    }
    expect(JSON.stringify(seen), JSON.stringify(rules)).toBe(JSON.stringify(expected));
    await breathe();
  }
  expect([...moons]).toEqual(
    expect.arrayContaining(["add false", "either false", "subtract true"]),
  );
});

test("every combination plays as it does on the server", async () => {
  // Each to a target or for so many hands, in turn.
  const variants = EVERY_COMBINATION.filter(({ hands }, place) => place % 2 === (hands ? 1 : 0));
  const matches = await staged("random_matches", JSON.stringify(variants));
  for (const [place, rules] of variants.entries()) {
    const { seed, log, ...expected } = matches[place];
    let match = startMatch(seed, rules);
    const shown = readLog(log).map(([seat, move]) => {
      const legal = viewOf(match, seat).legal.map(cardText);
      const [next, events] = matchAfter(match, seat, move);
      match = next;
      return [legal, match.hand.board.points, match.totals, events.length];
    });
    expect({ shown: seedHash(JSON.stringify(shown)), view: viewJson(match, 0) }).toEqual(expected);
  }
});

test.each([
  ["adds where the match goes on", {}, [50, 20, 60, 60], null, [0, 26, 26, 26]],
  ["adds where the shooter wins", {}, [50, 40, 80, 60], null, [0, 26, 26, 26]],
  ["subtracts where another would win", {}, [50, 20, 80, 60], null, [-26, 0, 0, 0]],
  ["adds where the lowest total would be shared", {}, [46, 20, 80, 60], null, [0, 26, 26, 26]],
  ["counts the shooter's Jack", {}, [50, 20, 80, 60], 0, [-10, 26, 26, 26]],
  ["counts the leader's Jack", {}, [50, 30, 80, 60], 1, [-26, -10, 0, 0]],
  ["counts a Jack that keeps the match going", {}, [50, 20, 80, 60], 2, [0, 26, 16, 26]],
  ["subtracts in the last of so many hands", { hands: 7 }, [40, 0, 9, 9], null, [-26, 0, 0, 0]],
  ["adds before the last, at any totals", { hands: 8 }, [50, 20, 80, 60], null, [0, 26, 26, 26]],
])("`either` %s", (_, more, totals, jackTaker, scores) => {
  const rules = readRules({ moon: "either", jack_of_diamonds: jackTaker !== null, ...more });
  expect(handScores([26, 0, 0, 0], jackTaker, totals, 7, rules)).toEqual(scores);
});

test("after a shared lowest total the test is made again", () => {
  const [short, low] = [readRules({ hands: 4 }), readRules({ target: 50 })];
  expect([matchWinner([9, 9, 40, 46], 4, short), matchWinner([9, 10, 52, 59], 5, short)]).toEqual([
    null,
    0,
  ]);
  expect([matchWinner([9, 9, 30, 56], 4, low), matchWinner([9, 22, 43, 46], 5, low)]).toEqual([
    null,
    null,
  ]);
});

test("a view has the rules only where they are not the standard", () => {
  expect(viewJson(startMatch("", readRules({ target: 100, hands: null })), 0)).not.toHaveProperty(
    "rules",
  );
  expect(viewJson(startMatch("", readRules({ hands: 1 })), 0).rules).toEqual({
    ...STANDARD_RULES,
    hands: 1,
  });
});

test.each([
  [["QS", "1X"], '"1X" is not a card'],
  [["QS", 7], "7 is not a card"],
  ["QS KS", '"QS KS" is not a list of cards'],
])("the cards %j are refused by name", (texts, message) => {
  expect(() => parseCards(texts)).toThrow(message);
});
