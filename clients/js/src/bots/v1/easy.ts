import { at, type Card, type Cards, type Move, rankOf, without } from "../../rules/cards.js";
import type { View } from "../../rules/view.js";
import { best } from "./best.js";
import { roll } from "./chance.js";
import { PASS_SIZE } from "./rules.js";

const THROWS_HIGH_ONE_IN = 4;

export const easy = (view: View): Move => (view.phase === "passing" ? pass(view) : play(view));

function pass(view: View): Cards {
  const kept = [...view.hand];
  let chance = roll(view);
  for (let pick = 0; pick < PASS_SIZE; pick++) {
    const place = chance % kept.length;
    chance = Math.floor(chance / kept.length);
    kept.splice(place, 1);
  }
  return without(view.hand, kept);
}

function play(view: View): Card {
  const chance = roll(view);
  if (chance % THROWS_HIGH_ONE_IN === 0) return best(view.legal, rankOf);
  return at(view.legal, Math.floor(chance / THROWS_HIGH_ONE_IN) % view.legal.length);
}
