// The match trick by trick, with all four hands open.
import type { ReviewedHand } from "hearts-client";
import {
  at,
  type Cards,
  giver,
  HAND_SIZE,
  parseCard,
  parseCards,
  type Rules,
  SEATS,
  type Seat,
  sorted,
  trickPoints,
  trickWinner,
  without,
} from "hearts-client/rules";
import type { JSX, RefObject } from "preact";
import { useState } from "preact/hooks";
import type { Reviewed } from "../../table/trial";
import { signedText, t } from "../../text";
import { Chip } from "../../ui/card";
import { Choice } from "../../ui/controls";
import { IconButton } from "../../ui/icon";
import { useKept } from "../../ui/kept";
import { useInSight } from "../../ui/scroll";
import { ShareMatch } from "../share-match";
import type { NameOf } from "../table/sheet";
import { Advice, stepName, type Watched } from "./marks";

/** The pass or the deal, and then each trick. */
const STEPS = 1 + HAND_SIZE;

export const momentOf = (handNo: number, step: number): number => (handNo - 1) * STEPS + step;

interface Position {
  moment: number;
  onMove(moment: number): void;
  /** The part to bring into sight for a mark. */
  cards: RefObject<HTMLDivElement>;
}

export function useMoment(start: number): Position & { show(handNo: number, trick: number): void } {
  const [moment, onMove] = useKept("review", start);
  const [marksTapped, setMarksTapped] = useState(0);
  const cards = useInSight<HTMLDivElement>(marksTapped, "start");
  const show = (handNo: number, trick: number): void => {
    onMove(momentOf(handNo, trick));
    setMarksTapped(marksTapped + 1);
  };
  return { moment, onMove, cards, show };
}

interface Props extends Position {
  reviewed: Reviewed | Watched;
  nameOf: NameOf;
  /** The match's id at the server, if the player may share it. */
  sharedAs?: string | undefined;
}

export function Replay({ reviewed, nameOf, sharedAs, moment, onMove, cards }: Props): JSX.Element {
  const { hands, seat: own, rules } = reviewed.review;
  const [hand, step] = [at(hands, Math.floor(moment / STEPS)), moment % STEPS];
  const move = (by: number): void =>
    onMove(Math.max(0, Math.min(hands.length * STEPS - 1, moment + by)));
  const mark = hand.marks.find(({ trick }) => trick === step);
  return (
    <>
      <Choice
        label={t("sheet.hand")}
        options={hands.map(({ hand_no }) => hand_no)}
        value={hand.hand_no}
        text={String}
        onChange={(handNo) => onMove(momentOf(handNo, 0))}
      />
      <div ref={cards} class="stack in-sight">
        <section class="panel replay" data-testid="review">
          <header class="row">
            <IconButton icon="back" label={t("review.previous")} onClick={() => move(-1)} />
            <h3 aria-live="polite">{stepName(hand, step)}</h3>
            <IconButton icon="next" label={t("review.next")} onClick={() => move(1)} />
          </header>
          {SEATS.map((place) => (own + place) % 4).map((seat) => (
            <Holding
              key={seat}
              hand={hand}
              step={step}
              seat={seat}
              name={nameOf(seat)}
              rules={rules}
            />
          ))}
        </section>
        {mark && <Advice reviewed={reviewed} hand={hand} mark={mark} />}
      </div>
      {sharedAs && (
        <ShareMatch
          matchId={sharedAs}
          at={{ hand: hand.hand_no, trick: step, name: stepName(hand, step) }}
        />
      )}
    </>
  );
}

function Holding({
  hand,
  step,
  seat,
  name,
  rules,
}: {
  hand: ReviewedHand;
  step: number;
  seat: Seat;
  name: string;
  rules: Rules;
}): JSX.Element {
  const [dealt, passed] = [parseCards(at(hand.dealt, seat)), parseCards(at(hand.passed, seat))];
  const received = parseCards(at(hand.passed, giver(hand.pass_direction, seat)));
  const tricks = hand.tricks
    .slice(0, step)
    .map(({ leader, cards }) => ({ leader, cards: cards.map(parseCard) }));
  const [trick, gone] = [tricks[step - 1], tricks.slice(0, -1).flatMap(({ cards }) => cards)];
  const held: Cards = trick
    ? sorted(without([...dealt, ...received], [...passed, ...gone]))
    : dealt;
  const chosen = trick?.cards ?? passed;
  const notes = trick && [
    trick.leader === seat && t("table.led"),
    trickWinner(trick) === seat &&
      t("review.takes", { points: signedText(trickPoints(trick.cards, rules)) }),
  ];
  return (
    <div>
      <p class="row">
        <bdi class="name">{name}</bdi>
        <b>{notes?.filter(Boolean).join(" · ")}</b>
      </p>
      <div class="chips" translate={false}>
        {held.map((card) => (
          <Chip key={card} card={card} isChosen={chosen.includes(card)} rules={rules} />
        ))}
      </div>
    </div>
  );
}
