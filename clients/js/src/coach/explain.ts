import { cardsOf, type Move } from "../rules/cards.js";
import type { View } from "../rules/view.js";
import type { Reason } from "../types.js";
import { outlookOf } from "./outlook.js";
import { passClaims } from "./pass-claims.js";
import { playClaims } from "./play-claims.js";

/** The weightiest claim that is true of `move`, and false of the player's if there is one. */
export function reasonFor(view: View, move: Move, insteadOf: Move = []): Reason {
  const [outlook, yours] = [outlookOf(view), cardsOf(insteadOf)];
  const isPlay = typeof move === "number";
  const claims = isPlay
    ? playClaims(view, outlook, move, yours[0])
    : passClaims(view, outlook, move, yours);
  for (const [reason, holds] of claims) if (holds) return reason;
  return isPlay ? "best_odds" : "pass_plan";
}
