import type { Mark, MatchInfo, Review, ReviewedHand } from "hearts-client";
import {
  at,
  type Cards,
  giver,
  parseCard,
  parseCards,
  pointsIn,
  SEATS,
  type Seat,
  sorted,
  trickWinner,
  without,
} from "hearts-client/rules";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts, lapsed, offline } from "../hearts";
import { person } from "../owned";
import { useSignal } from "../signal";
import { reasonText, seatName, t } from "../text";
import { CardRow, Chip } from "../ui/card";
import { Button, Choice } from "../ui/controls";
import { Page } from "../ui/frames";
import { Icon, IconButton } from "../ui/icon";
import { useKept } from "../ui/kept";
import { useInSight } from "../ui/scroll";
import { Loaded, useLoaded } from "../ui/work";
import { DealCheck } from "./deal-check";
import { SignInEnded } from "./sign-in-ended";

const TRICKS = 13;

interface Reviewed {
  review: Review;
  /** An offline match has none. */
  info: MatchInfo | null;
}

async function load(source: string, id: string): Promise<Reviewed> {
  if (source === "device") return { review: await offline.review(id), info: null };
  const [review, info] = await Promise.all([
    hearts.review(id),
    source === "online" ? hearts.match(id) : null,
  ]);
  return { review, info };
}

export function ReviewScreen({ source, id }: { source: string; id: string }): JSX.Element {
  const reviewed = useLoaded(
    () => load(source, id),
    `${id} ${useSignal(person)}`,
    useSignal(lapsed),
  );
  return (
    <Page title={t("review")} isWide>
      {source !== "device" && <SignInEnded />}
      <Loaded from={reviewed}>{(loaded) => <Stepper {...loaded} />}</Loaded>
    </Page>
  );
}

function stepName(hand: ReviewedHand, step: number): string {
  if (step) return t("review.trick", { n: step });
  return t(hand.pass_direction === "none" ? "review.deal" : "review.pass");
}

function Stepper({ review, info }: Reviewed): JSX.Element {
  const [moment, setMoment] = useKept("review", 0);
  const [marksTapped, setMarksTapped] = useState(0);
  const advice = useInSight<HTMLDivElement>(marksTapped);
  const [handIndex, step] = [Math.floor(moment / (TRICKS + 1)), moment % (TRICKS + 1)];
  const hand = at(review.hands, handIndex);
  const move = (by: number): void =>
    setMoment(Math.max(0, Math.min(review.hands.length * (TRICKS + 1) - 1, moment + by)));
  const mark = hand.marks.find(({ trick }) => trick === step);
  const showMark = (trick: number): void => {
    move(trick - step);
    setMarksTapped(marksTapped + 1);
  };
  return (
    <div class="columns reviewing">
      <div class="stack">
        <Choice
          label={t("sheet.hand")}
          options={review.hands.map((_, index) => index)}
          value={handIndex}
          text={(index) => `${index + 1}`}
          onChange={(index) => setMoment(index * (TRICKS + 1))}
        />
        <section class="panel replay" data-testid="review">
          <header class="row">
            <IconButton icon="back" label={t("review.previous")} onClick={() => move(-1)} />
            <h2 aria-live="polite">
              {t("table.hand_no", { n: hand.hand_no })} · {stepName(hand, step)}
            </h2>
            <IconButton icon="next" label={t("review.next")} onClick={() => move(1)} />
          </header>
          {SEATS.map((place) => (review.seat + place) % 4).map((seat) => (
            <Holding
              key={seat}
              hand={hand}
              step={step}
              seat={seat}
              name={seatName(seat, review.seat, info?.players)}
            />
          ))}
        </section>
      </div>
      <div class="stack">
        <p class="muted">{t(hand.marks.length ? "review.marks" : "review.no_marks")}</p>
        {hand.marks.length > 0 && (
          <div class="pair marks">
            {hand.marks.map(({ trick }) => (
              <Button
                key={trick}
                testId="mark"
                kind={trick === step ? "primary" : undefined}
                onClick={() => showMark(trick)}
              >
                <Icon name="bulb" /> {stepName(hand, trick)}
              </Button>
            ))}
          </div>
        )}
        {mark && (
          <div ref={advice} class="advice">
            <Advice {...mark} />
          </div>
        )}
        <DealCheck review={review} info={info} />
      </div>
    </div>
  );
}

function Holding({
  hand,
  step,
  seat,
  name,
}: {
  hand: ReviewedHand;
  step: number;
  seat: Seat;
  name: string;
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
    trickWinner(trick) === seat && t("review.takes", { points: pointsIn(trick.cards) }),
  ];
  return (
    <div>
      <p class="row">
        <bdi class="name">{name}</bdi>
        <b>{notes?.filter(Boolean).join(" · ")}</b>
      </p>
      <div class="chips" translate={false}>
        {held.map((card) => (
          <Chip key={card} card={card} isChosen={chosen.includes(card)} />
        ))}
      </div>
    </div>
  );
}

const Advice = ({ played, better, reason }: Mark): JSX.Element => (
  <section class="note stack" data-testid="advice">
    <div class="pair">
      <div>
        {t("review.yours")}
        <CardRow cards={parseCards(played)} />
      </div>
      <div>
        <b>{t("review.better")}</b>
        <CardRow cards={parseCards(better)} />
      </div>
    </div>
    <p>{reasonText(reason)}</p>
  </section>
);
