// Plain rules that strike out a card, as app/bots/v2/expert/guards.py makes and explains them.
import {
  above,
  at,
  type Cards,
  inSuit,
  JACK_OF_DIAMONDS as JACK,
  pointsIn,
  pointsOf,
  QUEEN_OF_SPADES as QUEEN,
  suitOf,
  without,
} from "../../../rules/cards.js";
import * as first from "../../v1/expert/position.js";
import { hopefulCards } from "../ending.js";
import {
  afterMoon,
  given,
  isEnd,
  isJackLive,
  type Situation,
  standing,
  sum,
  winnerWith,
} from "../situation.js";

const LAST_TRICKS = 4;
const MOON_UNDER_WAY = 6;
const FEW_POINT_CARDS = 3;

/** The jack is nobody's twin, and an unseen card is what divides a run. */
export const distinctCards = (s: Situation, legal: Cards): Cards =>
  first.distinctCards(
    isJackLive(s) && legal.includes(JACK) ? { ...s, unseen: [...s.unseen, JACK] } : s,
    legal,
  );

export function sensibleCards(s: Situation, all: Cards): Cards {
  if (s.isPassing) return all;
  if (!isJackLive(s) && !pointsIn([...s.hand, ...s.unseen, ...s.trick])) return all.slice(0, 1);
  const [legal, isLeading] = [hopefulCards(s, all), !s.trick.length];
  const isJackNear = isJackLive(s) && (isLeading || [...s.trick, ...legal].includes(JACK));
  const isShared = Math.max(...s.points) < sum(s.points);
  if (isLeading) return isShared && !isJackNear ? leading(s, legal) : legal;
  const rule = isShared || mayDropQueen(s, legal) ? following : moonStoppers;
  const sensible = (isJackNear ? jackTakers : rule)(s, legal);
  return sensible.length ? sensible : legal;
}

function jackTakers({ trick, best }: Situation, legal: Cards): Cards {
  if (trick.length < 3 || trick.includes(QUEEN)) return [];
  return above(legal, best).filter((card) => card !== QUEEN && [...trick, card].includes(JACK));
}

function mayDropQueen(s: Situation, legal: Cards): boolean {
  const winners = above(legal, s.best);
  if (!without(legal, winners).includes(QUEEN)) return false;
  if (s.points[0]) return pointsIn(s.trick) > 0 && !winners.length;
  return at(s.points, s.winner) < MOON_UNDER_WAY;
}

function following(s: Situation, legal: Cards): Cards {
  const losers = without(legal, above(legal, s.best));
  if ([...losers, ...s.trick].includes(QUEEN)) {
    if (queenCouldLoseMatch(s)) return legal;
    return losers.includes(QUEEN) ? [QUEEN] : losers;
  }
  return s.trick.length === 3 || !above(s.unseen, QUEEN).length ? without(legal, [QUEEN]) : legal;
}

function queenCouldLoseMatch(s: Situation): boolean {
  const totals = standing(s, given(s.points, s.winner, pointsOf(QUEEN)));
  return isEnd(s, [at(totals, s.winner)]) && at(totals, 0) > Math.min(...totals);
}

function leading({ unseen }: Situation, legal: Cards): Cards {
  const shared = legal.filter((card) => inSuit(unseen, suitOf(card)).length);
  const canLoseLead = without(shared, [QUEEN]).some((card) => above(unseen, card).length);
  return pointsIn(unseen) && canLoseLead ? shared : legal;
}

function moonStoppers(s: Situation, legal: Cards): Cards {
  const { hand, trick, points, winner: shooter } = s;
  if (trick.length < 3 || hand.length > LAST_TRICKS || points[shooter] !== sum(points)) return [];
  if (winnerWith(s, afterMoon(s, shooter)) === 0) return [];
  const isCheap = pointsIn(trick) > 0 && ![...hand, ...trick].includes(QUEEN);
  const isNearlyShot = [...s.unseen, ...hand].filter(pointsOf).length <= FEW_POINT_CARDS;
  return isCheap || isNearlyShot ? above(legal, s.best) : [];
}
