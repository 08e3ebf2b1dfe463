// How much can still turn on a play, as app/bots/v2/expert/swing.py explains.
import { above, below, pointsIn } from "../../../rules/cards.js";
import { ALL_POINTS, JACK_POINTS } from "../../../rules/score.js";
import { beats } from "../../v1/expert/position.js";
import { isJackLive, type Situation } from "../situation.js";

export function widestSwing(s: Situation): number {
  const { hand, unseen, trick } = s;
  const points = pointsIn([...hand, ...unseen, ...trick]);
  const jack = isJackLive(s) ? -JACK_POINTS : 0;
  const beatable = hand.filter((card) => above(unseen, card).length);
  if (!trick.length && !beatable.length) return 0;
  if (points && points + Math.max(...s.points) === ALL_POINTS) return 2 * ALL_POINTS + jack;
  const takesNoMore = hand.every(
    (card) =>
      !below(unseen, card).length &&
      (trick.length ? !beats(card, s.best) : beatable.includes(card)),
  );
  return takesNoMore ? 0 : points + jack;
}
