// What may be said for one card and not for another, weightiest first. A claim's meaning is its
// test of the two cards. Any further test only keeps it for the positions in which it is the point.
import {
  below,
  type Card,
  JACK_OF_DIAMONDS as JACK,
  pointsIn,
  QUEEN_OF_SPADES as QUEEN,
} from "../rules/cards.js";
import { hasJack } from "../rules/score.js";
import { trickWinner, winningCard } from "../rules/trick.js";
import type { View } from "../rules/view.js";
import type { Claim, Outlook } from "./outlook.js";
import { blank, type Play, playOf } from "./play.js";

/** A difference in height that outweighs the shape of the hand. */
const CLEARLY = 0.25;

interface Choice {
  readonly view: View;
  readonly outlook: Outlook;
  readonly best: Play;
  readonly yours: Play;
  /** Whether something is true of the Expert's card, and false of the player's. */
  only(test: (play: Play) => boolean): boolean;
}

export function* playClaims(
  view: View,
  outlook: Outlook,
  card: Card,
  other?: Card,
): Generator<Claim> {
  const best = playOf(view, outlook, card);
  const yours = other === undefined ? blank(best) : playOf(view, outlook, other);
  const rivals = yours.rank ? [yours] : view.legal.map((each) => playOf(view, outlook, each));
  const only: Choice["only"] = (test) => test(best) && !(yours.rank && test(yours));
  const choice = { view, outlook, best, yours, only };
  yield ["only_card", view.legal.length === 1];
  yield ["match_alive", rivals.some((each) => each.endsLost && !each.wins) && !best.endsLost];
  yield ["end_match", best.endsWon && !rivals.every((each) => each.endsWon)];
  yield ["take_jack", only((play) => play.takesJack)];
  yield ["drop_queen", best.isQueen && !best.wins];
  yield* ofMoons(choice);
  yield ["hold_queen", yours.isQueen && yours.wins && !yours.isExit];
  if (view.board.rules.jack_of_diamonds) yield* ofTheJack(choice);
  if (!outlook.fearsTricks) return;
  if (!view.board.trick.cards.length) yield* leading(choice);
  else yield* best.wins || best.ducks ? following(choice) : discarding(choice);
  const isWeaker = best.height < yours.height && !best.wins && !yours.wins;
  yield ["keep_stopper", outlook.fearsMoon && isWeaker];
  const isThrifty = best.suit === yours.suit && best.rank < yours.rank && !yours.isGuard;
  const isForJack = outlook.holdsJack || (outlook.jackIsOut && yours.isDiamond);
  yield ["keep_winner", isForJack && isThrifty];
  yield ["keep_strength", outlook.hasPromise && isThrifty && best.danger < yours.danger];
}

function* ofMoons({ view, outlook, best, yours, only }: Choice): Generator<Claim> {
  const [{ trick }, { holder }] = [view.board, outlook];
  if (outlook.mayShoot) yield ["shoot_moon", holder !== null && only((play) => play.isSure)];
  if (outlook.mayShoot && yours.rank) {
    const isBolder = yours.wins ? best.danger > yours.danger : best.wins;
    yield ["try_moon", isBolder && best.danger > 1 / 2 && !yours.isSure];
    yield ["keep_moon", yours.isPoint && !yours.wins && !best.isPoint];
    yield ["keep_strength", best.danger < yours.danger && (best.isSure || !yours.wins)];
    yield ["save_hearts", !trick.cards.length && yours.isHeart && yours.isSure && !best.isHeart];
  }
  if (holder !== null && holder !== view.seat && trick.cards.length) {
    yield ["stop_moon", only((play) => play.isSure && (play.isPoint || pointsIn(trick.cards) > 0))];
    if (outlook.fearsMoon && yours.rank && !yours.wins) {
      const isWorthIt = pointsIn(trick.cards) > 0 || outlook.isFarAlong;
      yield ["contest_moon", isWorthIt && best.wins && !best.isJack];
      yield ["starve_moon", trickWinner(trick) === holder && yours.isPoint && !best.isPoint];
      yield ["guard_moon", yours.isTopHeart && yours.height > 1 / 2];
    }
  }
}

function* ofTheJack({ view, outlook, best, yours, only }: Choice): Generator<Claim> {
  const trick = view.board.trick.cards;
  const mayFall = trick.includes(JACK) || (outlook.jackIsOut && trick.length < 3);
  yield ["chase_jack", mayFall && only((play) => play.isCatcher && play.wins)];
  yield ["keep_jack", yours.isJack && !yours.isSure];
  yield ["try_jack", best.isJack && best.wins && !best.isSure];
  yield ["keep_catcher", outlook.jackIsOut && yours.isCatcher && !best.isCatcher];
  const clears = !trick.length && only((play) => play.isDiamond && !play.isJack);
  yield ["clear_for_jack", outlook.jackIsBeatable && clears];
  yield ["guard_jack", yours.isJackGuard && !best.isDiamond];
  const isAtStake = outlook.jackIsOut || outlook.holdsJack;
  yield ["keep_winner", isAtStake && !outlook.fearsTricks && best.rank < yours.rank];
}

function* leading({ outlook, best, yours, only }: Choice): Generator<Claim> {
  yield ["avoid_queen", yours.isTopSpade && !best.isTopSpade];
  yield ["lead_no_void", best.isFollowed && yours.rank > 0 && !yours.out];
  yield ["flush_queen", outlook.queenIsOut && only((play) => play.isGuard)];
  yield ["keep_guards", outlook.needsGuards && yours.isGuard && !best.isGuard];
  yield ["lead_loser", only((play) => play.isExit)];
  yield ["lead_low", only((play) => play.higher > play.lower)];
  yield ["lead_safer", yours.rank > 0 && best.danger + CLEARLY <= yours.danger];
  yield ["lead_to_void", only((play) => play.length === 1) && !best.isSure];
  if (!yours.rank) return;
  yield ["lead_no_void", only((play) => play.isFollowed) && !yours.isExit];
  yield ["lead_while_safe", (best.isGuard || !outlook.queenIsOut) && best.danger > yours.danger];
  yield ["keep_exit", yours.isExit && !best.isExit];
  yield ["shorten_suit", best.length < yours.length && !best.isSure];
  yield ["lead_safer", best.danger < yours.danger];
  yield ["lead_fresh", best.out > yours.out && best.isFollowed];
}

function* following({ view, best, yours, only }: Choice): Generator<Claim> {
  const { trick, rules } = view.board;
  const [isLast, points] = [trick.cards.length === 3, pointsIn(trick.cards)];
  const risksQueen = (play: Play): boolean => play.isTopSpade && play.wins && !isLast;
  yield ["avoid_queen", risksQueen(yours) && !risksQueen(best)];
  yield ["shed_top_spade", only((play) => play.isTopSpade && !risksQueen(play))];
  yield ["duck", only((play) => play.ducks)];
  const isClean = !points && !hasJack(trick.cards, rules);
  const takesClean = isClean && only((play) => play.wins && !play.isPoint && !play.isJack);
  yield ["take_safe", isLast && takesClean];
  yield ["cannot_duck", !yours.rank && !below(view.legal, winningCard(trick)).length];
  yield ["shed_early", !isLast && takesClean];
  yield ["duck_high", best.ducks && yours.ducks && best.rank > yours.rank];
  yield ["spend_high", best.wins && yours.wins && best.rank > yours.rank];
  yield ["play_under", best.wins && yours.wins && !isLast && best.higher > yours.higher];
  const isCheap = points > 0 && !trick.cards.includes(QUEEN) && !best.isQueen;
  yield ["take_cheap", isCheap && best.wins && yours.ducks];
}

function* discarding({ outlook, best, yours, only }: Choice): Generator<Claim> {
  const isLedAgain = best.out > 0;
  yield ["discard_danger", only((play) => play.isTopSpade)];
  yield ["keep_guards", outlook.needsGuards && yours.isGuard && !best.isGuard];
  yield ["discard_heart", best.isHeart && !yours.isPoint];
  yield ["discard_void", only((play) => play.length === 1) && isLedAgain];
  yield ["discard_high", only((play) => play.lower > play.higher)];
  if (!yours.rank) return;
  yield ["keep_exit", yours.isExit && !best.isExit];
  yield ["discard_higher", best.height >= yours.height + CLEARLY];
  yield ["discard_exposed", best.floor > yours.floor];
  yield ["shorten_suit", best.length < yours.length && isLedAgain];
  yield ["discard_higher", best.height > yours.height];
  yield ["keep_guards", yours.isGuard && !best.isGuard];
}
