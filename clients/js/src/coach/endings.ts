// Whether a choice in the last tricks can matter. The Expert's costs are only estimates.
import { turnOf } from "../rules/board.js";
import {
  at,
  type Card,
  type Cards,
  inSuit,
  type Move,
  pointsIn,
  suitOf,
  without,
} from "../rules/cards.js";
import { ALL_POINTS, trickPoints } from "../rules/score.js";
import { giver, passDirection, placeOf, SEATS, type Seat, withSeat } from "../rules/seats.js";
import { type Trick, trickWinner } from "../rules/trick.js";
import { unseenIn, type View } from "../rules/view.js";

/** With so few cards left hearts are broken, and there are at most 1,680 deals. */
const LAST_TRICKS = 3;
/** To search them all can take seconds. A choice that matters in none of these is too slight. */
const MOST_DEALS = 97;

type Held = readonly Cards[];
/** The seat's one outcome, or else who has a choice and the games that it is among. */
type Game = string;

/** True before the last tricks, and then only if a deal is found in which the games differ. */
export function couldMatter(view: View, card: Move, other: Move): boolean {
  if (view.hand.length > LAST_TRICKS || typeof card !== "number" || typeof other !== "number")
    return true;
  const { seat, board } = view;
  const known = new Map<string, Game>();

  /** `own` is the seat's points, and `takers` has a bit for each seat with a penalty. */
  function after(held: Held, trick: Trick, played: Card, own: number, takers: number): Game {
    const turn = turnOf({ trick });
    const left = withSeat(held, turn, without(at(held, turn), [played]));
    const next = { leader: trick.leader, cards: [...trick.cards, played] };
    if (next.cards.length < SEATS.length) return choice(left, next, own, takers);
    const winner = trickWinner(next);
    const taken = winner === seat ? trickPoints(next.cards, board.rules) : 0;
    return nextTrick(
      left,
      winner,
      own + taken,
      takers | (Math.sign(pointsIn(next.cards)) << winner),
    );
  }

  function choice(held: Held, trick: Trick, own: number, takers: number): Game {
    const turn = turnOf({ trick });
    const hand = at(held, turn);
    const following = trick.cards.length ? inSuit(hand, suitOf(at(trick.cards, 0))) : [];
    const legal = following.length ? following : hand;
    const games = [...new Set(legal.map((each) => after(held, trick, each, own, takers)))];
    return games.length > 1 ? `${turn}(${games.sort()})` : at(games, 0);
  }

  function nextTrick(held: Held, leader: Seat, own: number, takers: number): Game {
    if (at(held, leader).length) {
      const key = `${held} ${leader} ${own} ${takers}`;
      const game = known.get(key) ?? choice(held, { leader, cards: [] }, own, takers);
      known.set(key, game);
      return game;
    }
    if (takers & (takers - 1)) return `${own}`;
    // Against the table's average, a moon is worth this whether it adds or subtracts.
    return `${own + ALL_POINTS / 2 - (takers === 1 << seat ? 2 * ALL_POINTS : 0)}`;
  }

  const takers = board.penalties.reduce(
    (bits, taken, each) => bits | (Math.sign(taken) << each),
    0,
  );
  const game = (held: Held, played: Card) =>
    after(held, board.trick, played, at(board.points, seat), takers);
  const all = deals(view, [], unseenIn(view));
  const tried = Math.min(all.length, MOST_DEALS);
  return Array.from({ length: tried }, (_, place) =>
    at(all, Math.floor((place * all.length) / tried)),
  ).some((held) => game(held, card) !== game(held, other));
}

/** No seat gets a suit in which it has shown a void, or a card that was passed to another. */
function deals(view: View, held: Held, left: Cards): Held[] {
  const [seat, { trick, voids, rules }] = [held.length, view.board];
  if (seat === SEATS.length) return [held];
  if (seat === view.seat) return deals(view, [...held, view.hand], left);
  const size = view.hand.length - Number(placeOf(seat, trick.leader) < trick.cards.length);
  const wasPassed = giver(passDirection(view.handNo, rules), seat) === view.seat;
  const allowed = without(left, wasPassed ? [] : view.passed).filter(
    (card) => !at(voids, seat).includes(suitOf(card)),
  );
  return combinations(allowed, size).flatMap((cards) =>
    deals(view, [...held, cards], without(left, cards)),
  );
}

const combinations = (cards: Cards, size: number): Cards[] =>
  size
    ? cards.flatMap((card, place) =>
        combinations(cards.slice(place + 1), size - 1).map((rest) => [card, ...rest]),
      )
    : [[]];
