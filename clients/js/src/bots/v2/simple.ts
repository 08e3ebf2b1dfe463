// Easy and Normal, as app/bots/v2/simple.py makes and explains them.
import {
  above,
  at,
  type Cards,
  DECK,
  DIAMONDS,
  JACK_OF_DIAMONDS as JACK,
  type Move,
  QUEEN_OF_SPADES as QUEEN,
  suitOf,
  without,
} from "../../rules/cards.js";
import { winningCard } from "../../rules/trick.js";
import { unseenIn, type View } from "../../rules/view.js";
import { easy as firstEasy } from "../v1/easy.js";
import { normal as firstNormal } from "../v1/normal.js";
import { hopefulCards } from "./ending.js";
import { situationOf } from "./situation.js";

export const easy = (view: View): Move => firstEasy(mindingTheJack(view, []));

export function normal(view: View): Move {
  const legal = hopefulCards(situationOf(view), view.legal);
  const told = mindingTheJack({ ...view, legal }, above(DECK, JACK));
  const struck = view.board.trick.cards.length ? [] : without(view.legal, told.legal);
  const board = { ...told.board, played: [...told.board.played, ...struck] };
  return firstNormal({ ...told, hand: without(told.hand, struck), board });
}

function mindingTheJack(view: View, catchers: Cards): View {
  const { board } = view;
  if (!board.rules.jack_of_diamonds) return view;
  if (view.phase === "passing") return { ...view, hand: without(view.hand, [JACK, ...catchers]) };
  const takers = jackTakers(view);
  const saved = unseenIn(view).includes(JACK) ? catchers : [JACK];
  const legal = takers.length ? takers : allBut(view, saved);
  return { ...view, legal, board: { ...board, points: board.penalties } };
}

function jackTakers(view: View): Cards {
  const { trick } = view.board;
  const winners = trick.cards.length ? above(view.legal, winningCard(trick)) : view.legal;
  if (trick.cards.includes(QUEEN)) return [];
  if (trick.cards.includes(JACK)) return without(winners, [QUEEN]).slice(-1);
  const isSafe = trick.cards.length === 3 || !above(unseenIn(view), JACK).length;
  return isSafe && winners.includes(JACK) ? [JACK] : [];
}

function allBut({ legal, board: { trick } }: View, saved: Cards): Cards {
  const kept = without(legal, saved);
  if (!trick.cards.length) return without(kept, [QUEEN]).length ? kept : legal;
  const isRisky = trick.cards.includes(QUEEN) && suitOf(at(trick.cards, 0)) === DIAMONDS;
  return isRisky || !kept.length ? legal : kept;
}
