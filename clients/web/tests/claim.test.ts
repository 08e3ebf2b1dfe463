import {
  boardAfter,
  boardLedBy,
  DECK,
  legalCards,
  parseCard,
  parseCards,
  STANDARD_RULES,
  sorted,
  suitOf,
  turnOf,
  without,
} from "hearts-client/rules";
import { expect, test } from "vitest";
import { claimingCard } from "../src/table/claim";

const HOUSE_RULES = { ...STANDARD_RULES, queen_breaks_hearts: false, points_on_first_trick: true };

function seeded(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

/** South's view in hand 1, of a hand played at random until South is to play from `left` cards. */
function ending(random, left: number, rules) {
  const deck = [...DECK];
  const held = [0, 1, 2, 3].map(() =>
    sorted(Array.from({ length: 13 }, () => deck.splice(random(deck.length), 1)[0])),
  );
  let board = boardLedBy(
    held.findIndex((cards) => cards.includes(parseCard("2C"))),
    rules,
  );
  const passed = held[1].filter((_, place) => place % 4 === 3);
  for (;;) {
    const seat = turnOf(board);
    const legal = legalCards(board, held[seat]);
    if (seat === 0 && held[0].length === left)
      return { seat, handNo: 1, phase: "playing", hand: held[0], passed, board, legal };
    // South saves its high cards, or there would seldom be anything to claim.
    const byRank = [...legal].sort((a, b) => (a % 13) - (b % 13));
    const card = seat ? byRank.at(-1 - random(Math.min(3, legal.length))) : byRank[0];
    held[seat] = without(held[seat], [card]);
    board = boardAfter(board, card);
  }
}

/** One in which South may play the best card left of a suit, and if asked has a beaten one of it. */
function hopeful(random, left: number, hasBeaten: boolean, rules) {
  for (;;) {
    const view = ending(random, left, rules);
    const beaten = view.hand.filter((own) => outranked(view, own));
    const isHopeful = (own) =>
      !beaten.includes(own) && (!hasBeaten || beaten.map(suitOf).includes(suitOf(own)));
    if (view.legal.some(isHopeful)) return view;
  }
}

const outranked = ({ hand, board }, own) =>
  without(DECK, [...hand, ...board.played]).some(
    (card) => card > own && suitOf(card) === suitOf(own),
  );

function* splits(cards, sizes: number[]) {
  if (!cards.length) yield sizes.map(() => []);
  for (const [place, size] of cards.length ? sizes.entries() : [])
    for (const rest of size ? splits(cards.slice(1), sizes.with(place, size - 1)) : [])
      yield rest.with(place, [cards[0], ...rest[place]]);
}

/** Every way to deal the unseen cards under which all that South saw was legal. */
function* deals({ hand, board, passed }) {
  const tricks = [...board.finished, board.trick];
  const played = [0, 1, 2, 3].map((seat) =>
    tricks.flatMap(({ leader, cards }) => cards.filter((_, at) => (leader + at) % 4 === seat)),
  );
  const sizes = played.slice(1).map(({ length }) => 13 - length);
  const boards = [boardLedBy(tricks[0].leader, board.rules)];
  for (const card of board.played) boards.push(boardAfter(boards.at(-1), card));
  // To follow suit is legal with any hand.
  const telling = [...board.played.keys()].filter(
    (at) => at % 4 === 0 || suitOf(board.played[at]) !== suitOf(board.played[at - (at % 4)]),
  );
  for (const others of splits(without(DECK, [...hand, ...board.played]), sizes)) {
    const held = [hand, ...others];
    const wasLegal = (at) => {
      const seat = turnOf(boards[at]);
      const then = [...held[seat], ...played[seat].slice(Math.floor(at / 4))];
      return legalCards(boards[at], then).includes(board.played[at]);
    };
    const hasPassed = passed.every((card) => [...held[1], ...played[1]].includes(card));
    if (hasPassed && telling.every(wasLegal)) yield held;
  }
}

function southTakesAll(before, held, card): boolean {
  const board = boardAfter(before, card);
  if (!board.trick.cards.length && board.trick.leader !== 0) return false;
  const seat = turnOf(board);
  const next = legalCards(board, without(held[seat], board.played));
  const goesWell = (each) => southTakesAll(board, held, each);
  return seat === 0 && next.length ? next.some(goesWell) : next.every(goesWell);
}

test("the rest are claimed just when every deal that fits the view gives South every trick", () => {
  const [random, seen] = [seeded(14), { led: 0, followed: 0, refused: 0, despiteHigher: 0 }];
  for (let trial = 0; trial < 240; trial++) {
    const rules = trial % 7 < 4 ? STANDARD_RULES : HOUSE_RULES;
    const view = hopeful(random, trial % 20 ? 2 : 3, trial % 3 === 1, rules);
    const possible = [...deals(view)];
    const proven = view.legal.filter((card) =>
      possible.every((held) => southTakesAll(view.board, held, card)),
    );
    const claimed = claimingCard(view);
    if (!proven.length) {
      expect(claimed, JSON.stringify(view)).toBeUndefined();
      seen.refused++;
      continue;
    }
    expect(proven, JSON.stringify(view)).toContain(claimed);
    seen[view.board.trick.cards.length ? "followed" : "led"]++;
    if (view.hand.some((own) => outranked(view, own))) seen.despiteHigher++;
  }
  for (const [kind, count] of Object.entries(seen)) expect(count, kind).toBeGreaterThan(5);
});

test("top clubs draw the other four, so the two stands, but a Queen under a King does not", () => {
  const leading = (...texts: string[]) => {
    const hand = parseCards(texts.join(" ").split(" "));
    const board = boardLedBy(0);
    return { seat: 0, handNo: 4, phase: "playing", hand, passed: [], board, legal: hand };
  };
  const clubs = "AC KC QC JC TC 9C 8C 7C 2C";
  expect(claimingCard(leading(clubs, "AD KD AS KS"))).toBeDefined();
  expect(claimingCard(leading(clubs, "AD KD AS QS"))).toBeUndefined();
});
