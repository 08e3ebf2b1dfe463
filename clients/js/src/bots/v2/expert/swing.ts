// How much can still turn on a play, as app/bots/v2/expert/swing.py explains.
import {
  above,
  below,
  type Card,
  type Cards,
  JACK_OF_DIAMONDS as JACK,
  pointsIn,
} from "../../../rules/cards.js";
import { ALL_POINTS, JACK_POINTS } from "../../../rules/score.js";
import { beats } from "../../v1/expert/position.js";
import { isJackLive, type Situation } from "../situation.js";

export function widestSwing(s: Situation, cards: Cards): number {
  const { hand, unseen, trick, best } = s;
  const [toCome, toPlay] = [[...hand, ...unseen], 3 - trick.length];
  const points = pointsIn([...toCome, ...trick]);
  const jack = isJackLive(s) ? -JACK_POINTS : 0;
  const hasHigher = (card: Card) => above(unseen, card).length;
  const hasLower = (card: Card) => below(unseen, card).length;
  const bothWin = cards.every((card) => beats(card, best) && !(toPlay && hasHigher(card)));
  const bothLose = cards.every((card) =>
    trick.length ? !beats(card, best) : hasHigher(card) && !hasLower(card),
  );
  const isLastThatScores = !pointsIn(toCome) && !(jack && toCome.includes(JACK));
  if (isLastThatScores ? bothWin || bothLose : bothWin && !hand.some(hasHigher)) return 0;
  const mayShoot = (taken: number, seat: number): boolean =>
    taken + points === ALL_POINTS &&
    (!bothLose || !pointsIn(trick) || seat === s.winner || (seat > 0 && seat <= toPlay));
  if (points && s.points.some(mayShoot)) return 2 * ALL_POINTS + jack;
  return bothLose && !hand.some(hasLower) ? 0 : points + jack;
}
