import {
  at,
  type Card,
  type Cards,
  highest,
  lowest,
  type Move,
  sorted,
} from "../../../rules/cards.js";
import type { View } from "../../../rules/view.js";
import type { Coach } from "../../bot.js";
import { PASS_SIZE } from "../rules.js";
import { cardWords, firstMinor, positionWords } from "./features.js";
import { sensibleCards } from "./guards.js";
import { type Network, scoreCards } from "./network.js";
import { afterPick, distinctCards, type Position, positionOf } from "./position.js";

const MARGIN_UNIT = 100;

export class Expert implements Coach {
  readonly guard = sensibleCards;

  constructor(private readonly network: Network) {}

  choose(view: View): Move {
    let position = positionOf(view);
    if (!position.isPassing)
      return this.bestOf(position, distinctCards(position, this.guard(view)));
    while (position.passed.length < PASS_SIZE) {
      position = afterPick(position, this.bestOf(position, position.hand));
    }
    return sorted(position.passed);
  }

  scoreCards(view: View): Map<Card, number> {
    const [position, sensible] = [positionOf(view), this.guard(view)];
    const distinct = distinctCards(position, view.legal);
    const raw = this.scores(position, distinct);
    // A card that was left out plays just like the next one down.
    const score = (card: Card): number =>
      at(raw, distinct.indexOf(highest(distinct.filter((other) => other <= card))));
    const top = Math.max(...sensible.map(score));
    const unit = 1 << this.network.score.shift;
    return new Map(
      view.legal.map((card) => {
        const margin = Math.floor(((score(card) - top) * MARGIN_UNIT) / unit);
        return [card, Math.min(margin, sensible.includes(card) ? 0 : -MARGIN_UNIT)];
      }),
    );
  }

  private bestOf(position: Position, cards: Cards): Card {
    if (cards.length === 1) return lowest(cards);
    const scores = this.scores(position, cards);
    return at(cards, scores.indexOf(Math.max(...scores)));
  }

  private scores(position: Position, cards: Cards): number[] {
    const minor = firstMinor(position);
    const facts = cards.map((card) => cardWords(position, card, minor));
    return scoreCards(this.network, positionWords(position), facts);
  }
}
