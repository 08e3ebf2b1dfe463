// Keeps a bot from ending a match that it would lose, as app/bots/v2/ending.py explains.
import {
  above,
  at,
  type Card,
  type Cards,
  JACK_OF_DIAMONDS as JACK,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES as QUEEN,
  suitOf,
} from "../../rules/cards.js";
import { ALL_POINTS } from "../../rules/score.js";
import { SEATS, type Seat } from "../../rules/seats.js";
import { beats } from "../v1/expert/position.js";
import {
  afterMoon,
  type BySeat,
  couldEnd,
  given,
  isEnd,
  isJackLive,
  type Situation,
  standing,
  sum,
  winnerWith,
} from "./situation.js";

const [LOST, NEEDS_A_RIVALS_MOON, OPEN] = [0, 1, 2];

export function hopefulCards(s: Situation, legal: Cards): Cards {
  if (s.isPassing || !couldEnd(s)) return legal;
  const hopes = legal.map((card) => hopeAfter(s, card));
  return legal.filter((_, place) => hopes[place] === Math.max(...hopes));
}

function hopeAfter(s: Situation, card: Card): number {
  const [best, winner] = beats(card, s.best) ? [card, 0] : [s.best, s.winner];
  const trick = [...s.trick, card];
  const lastToPlay = above(s.unseen, best).length ? 4 - trick.length : 0;
  const isQueenLeft = card !== QUEEN && [...s.hand, ...s.unseen].includes(QUEEN);
  const mayTake = (seat: Seat): boolean =>
    seat === winner ||
    (seat > 0 && seat <= lastToPlay && !at(s.voids, seat).includes(suitOf(best)));
  const hopes = SEATS.filter(mayTake).flatMap((taker) => {
    const points = given(s.points, taker, pointsIn(trick));
    const lucky = isJackLive(s) ? (trick.includes(JACK) ? [taker] : SEATS) : [s.jackTaker];
    return lucky.map((jackTaker) => hopeWith(s, points, jackTaker, isQueenLeft));
  });
  return Math.max(...hopes);
}

function hopeWith(s: Situation, points: BySeat, jack: Seat | null, isQueenLeft: boolean): number {
  if (!points.includes(ALL_POINTS)) {
    const totals = standing(s, points, jack);
    const behind = totals.map((total) => Math.max(0, at(totals, 0) - total));
    const wasted = isQueenLeft ? Math.max(0, pointsOf(QUEEN) - Math.max(...behind)) : 0;
    if (!isEnd(s, totals) || sum(behind) <= ALL_POINTS - sum(points) - wasted) return OPEN;
  }
  // The first is the bot itself, if its own moon would do.
  const saviour = SEATS.find(
    (seat) => points[seat] === sum(points) && !winnerWith(s, afterMoon(s, seat, jack)),
  );
  if (saviour === undefined) return LOST;
  return saviour ? NEEDS_A_RIVALS_MOON : OPEN;
}
