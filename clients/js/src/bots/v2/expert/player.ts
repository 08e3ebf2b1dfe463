// Moves, scores and costs, as app/bots/v2/expert/player.py makes and explains them.
import {
  at,
  type Card,
  type Cards,
  highest,
  lowest,
  type Move,
  sorted,
  without,
} from "../../../rules/cards.js";
import type { View } from "../../../rules/view.js";
import type { Pricer } from "../../bot.js";
import { best } from "../../v1/best.js";
import { type Network, readNetwork, scoreCards } from "../../v1/expert/network.js";
import { afterPick } from "../../v1/expert/position.js";
import { PASS_SIZE } from "../../v1/rules.js";
import { couldEnd, type Situation, situationOf } from "../situation.js";
import { cardWords, positionWords } from "./features.js";
import { distinctCards, sensibleCards } from "./guards.js";
import { widestSwing } from "./swing.js";

const HUNDREDTHS = 100;

type Rating = (card: Card) => number;

export class Expert implements Pricer {
  private readonly policy: Network;
  private readonly pricer: Network;

  constructor(weights: ArrayBuffer) {
    const both = readNetwork(weights);
    const trunk = [...both.trunk];
    const last = trunk.splice(-4);
    const [context, card, head, score] = [at(last, 0), at(last, 1), at(last, 2), at(last, 3)];
    this.policy = { trunk, context, card, head, score };
    this.pricer = { ...both, trunk };
  }

  guard(view: View): Cards {
    return sensibleCards(situationOf(view), view.legal);
  }

  choose(view: View): Move {
    let s = situationOf(view);
    if (!s.isPassing) return this.bestOf(s, distinctCards(s, sensibleCards(s, view.legal)));
    while (s.passed.length < PASS_SIZE) s = picked(s, this.bestOf(s, s.hand));
    return sorted(s.passed);
  }

  scoreCards(view: View): Map<Card, number> {
    const [s, sensible] = [situationOf(view), this.guard(view)];
    const score = rate(this.policy, s, distinctCards(s, view.legal));
    const top = Math.max(...sensible.map(score));
    return byCard(view, (card) =>
      Math.min(
        hundredths(this.policy, score(card) - top),
        sensible.includes(card) ? 0 : -HUNDREDTHS,
      ),
    );
  }

  costs(view: View): Map<Card, number> {
    const [s, move] = [situationOf(view), this.choose(view)];
    if (typeof move === "number") return byCard(view, this.playCosts(s, view.legal, move));
    const cost = this.priced(s, s.hand, this.bestOf(s, s.hand));
    return byCard(view, (card) => (move.includes(card) ? 0 : cost(card)));
  }

  costOf(view: View, move: Move): number {
    let s = situationOf(view);
    if (typeof move === "number") {
      const choice = this.choose(view) as Card;
      return move === choice ? 0 : this.playCosts(s, view.legal, choice)(move);
    }
    let cost = 0;
    while (s.passed.length < PASS_SIZE) {
      const score = rate(this.policy, s, s.hand);
      const [choice, pick] = [best(s.hand, score), best(without(sorted(move), s.passed), score)];
      if (pick !== choice) cost += this.priced(s, sorted([choice, pick]), choice)(pick);
      s = picked(s, pick);
    }
    return cost;
  }

  playsForMatch(view: View): boolean {
    return couldEnd(situationOf(view));
  }

  private bestOf(s: Situation, cards: Cards): Card {
    return cards.length === 1 ? lowest(cards) : best(cards, rate(this.policy, s, cards));
  }

  private playCosts(s: Situation, legal: Cards, choice: Card): Rating {
    const cost = this.priced(s, distinctCards(s, legal), choice);
    return (card) => Math.min(cost(card), HUNDREDTHS * widestSwing(s, [choice, card]));
  }

  private priced(s: Situation, cards: Cards, choice: Card): Rating {
    const price = rate(this.pricer, s, cards, twinIn(cards, choice));
    return (card) => Math.max(0, hundredths(this.pricer, price(card) - price(choice)));
  }
}

const picked = (s: Situation, card: Card): Situation => ({ ...s, ...afterPick(s, card) });
/** A card that was left out plays just like the next one down. */
const twinIn = (cards: Cards, card: Card): Card => highest(cards.filter((other) => other <= card));
const byCard = (view: View, rating: Rating) => new Map(view.legal.map((c) => [c, rating(c)]));
const hundredths = (network: Network, score: number): number =>
  Math.floor((score * HUNDREDTHS) / 2 ** network.score.shift);

function rate(network: Network, s: Situation, cards: Cards, chosen?: Card): Rating {
  const facts = cards.map((card) => cardWords(s, card, card === chosen));
  const scores = scoreCards(network, positionWords(s), facts);
  return (card) => at(scores, cards.indexOf(twinIn(cards, card)));
}
