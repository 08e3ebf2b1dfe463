// "The rest are mine": whether the player takes every trick that is left, however the cards lie.
import {
  at,
  type Board,
  boardAfter,
  boardLedBy,
  type Card,
  type Cards,
  DECK,
  giver,
  HEARTS,
  heartsBroken,
  inSuit,
  type ParsedView,
  passDirection,
  placeOf,
  SEATS,
  type Seat,
  suitOf,
  trickWinner,
  without,
} from "hearts-client/rules";

/** An unseen card, and the seats that may hold it. */
type Whereabouts = Map<Card, Seat[]>;

const hasPlayed = ({ board: { trick } }: ParsedView, seat: Seat): boolean =>
  placeOf(seat, trick.leader) < trick.cards.length;

/** A card to play now that keeps every trick that is left, if the view alone proves it. */
export function claimingCard(view: ParsedView): Card | undefined {
  if (view.phase !== "playing") return undefined;
  const unseen = whereabouts(view);
  return view.legal.find((card) => takesAll(view, card, unseen));
}

function whereabouts({ seat, hand, board, passed, handNo }: ParsedView): Whereabouts {
  const others = SEATS.filter((other) => other !== seat);
  const receiver = others.filter(
    (other) => giver(passDirection(handNo, board.rules), other) === seat,
  );
  // Whoever leads an unbroken heart has nothing else.
  const tricks = [...board.finished, board.trick];
  const before = (place: number): Board =>
    board.played
      .slice(0, 4 * place)
      .reduce(boardAfter, boardLedBy(at(tricks, 0).leader, board.rules));
  const allHearts = tricks.find(
    ({ cards: [led] }, place) =>
      led !== undefined && suitOf(led) === HEARTS && !heartsBroken(before(place)),
  )?.leader;
  const mayHold = (other: Seat, card: Card): boolean =>
    !at(board.voids, other).includes(suitOf(card)) &&
    (other !== allHearts || suitOf(card) === HEARTS);
  return new Map(
    without(DECK, [...hand, ...board.played]).map((card) => [
      card,
      passed.includes(card) ? receiver : others.filter((other) => mayHold(other, card)),
    ]),
  );
}

/** After `first`, each suit is led from the top. Its nth card falls only to a seat with n of it. */
function takesAll(view: ParsedView, first: Card, unseen: Whereabouts): boolean {
  const { trick } = view.board;
  if (trickWinner({ ...trick, cards: [...trick.cards, first] }) !== view.seat) return false;
  const order = [first, ...[...without(view.hand, [first])].reverse()];
  return order.every((card) => {
    const round = inSuit(order, suitOf(card)).indexOf(card) + 1;
    return SEATS.every((other) => {
      const length = round - Number(suitOf(card) === suitOf(first) && hasPlayed(view, other));
      return !length || !mayBeat(view, unseen, other, card, length);
    });
  });
}

/** Whether `seat` can hold `length` cards of this card's suit, one of them higher. */
function mayBeat(
  view: ParsedView,
  unseen: Whereabouts,
  seat: Seat,
  card: Card,
  length: number,
): boolean {
  const choices = (each: Card): Seat[] => unseen.get(each) ?? [];
  // Those that it is known to hold come first, since they ask nothing of the other seats.
  const possible = inSuit([...unseen.keys()], suitOf(card))
    .filter((each) => choices(each).includes(seat))
    .sort((a, b) => choices(a).length - choices(b).length);
  const higher = possible.find((each) => each > card);
  if (higher === undefined || possible.length < length) return false;
  const held: Cards = [higher, ...without(possible, [higher]).slice(0, length - 1)];
  const places = [...unseen].map(([each, seats]) => (held.includes(each) ? [seat] : seats));
  return canBeDealt(view, places);
}

/** Hall's condition: no group of seats is left with more cards than it has room for. */
function canBeDealt(view: ParsedView, places: Seat[][]): boolean {
  const room = (seat: Seat): number => view.hand.length - Number(hasPlayed(view, seat));
  const others = SEATS.filter((seat) => seat !== view.seat);
  const groups: Seat[][] = others.flatMap((seat) => [[seat], others.filter((s) => s !== seat)]);
  return groups.every(
    (group) =>
      places.filter((seats) => seats.every((seat) => group.includes(seat))).length <=
      group.reduce((sum, seat) => sum + room(seat), 0),
  );
}
