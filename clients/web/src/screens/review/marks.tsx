import type { Mark, Review, ReviewedHand } from "hearts-client";
import { parseCards } from "hearts-client/rules";
import type { ComponentChildren, JSX } from "preact";
import { type Reviewed, tryAgain } from "../../table/trial";
import { t } from "../../text";
import { costText, reasonText } from "../../text/coach";
import { CardRow } from "../../ui/card";
import { Button } from "../../ui/controls";
import { Problem } from "../../ui/frames";
import { useKept } from "../../ui/kept";
import { useAction } from "../../ui/work";

const SHOWN_AT_ONCE = 4;

/** Another person's review, which is only looked at. */
export interface Watched {
  review: Review;
  sharer: string;
}

const sharerOf = (reviewed: Reviewed | Watched): string | null =>
  "sharer" in reviewed ? reviewed.sharer : null;

export function stepName({ hand_no, pass_direction }: ReviewedHand, step: number): string {
  const first = pass_direction === "none" ? "review.deal" : "review.pass";
  return `${t("table.hand_no", { n: hand_no })} · ${t(step ? "review.trick" : first, { n: step })}`;
}

/** The whole match's marks, dearest first. */
export function Marks(props: {
  reviewed: Reviewed | Watched;
  onShow(handNo: number, trick: number): void;
}): JSX.Element | null {
  const { reviewed, onShow } = props;
  const name = sharerOf(reviewed);
  const [length, setLength] = useKept("marks", SHOWN_AT_ONCE);
  const marks = reviewed.review.hands
    .flatMap((hand) => hand.marks.map((mark) => ({ hand, mark })))
    .sort((a, b) => b.mark.cost - a.mark.cost);
  if (!marks.length) return name ? null : <p class="note good">{t("review.no_marks")}</p>;
  return (
    <>
      <h2>{name ? t("replay.marks", { name }) : t("review.marks")}</h2>
      {marks.slice(0, length).map(({ hand, mark }) => (
        <section
          key={`${hand.hand_no} ${mark.trick}`}
          class="panel stack mark"
          data-testid="marked"
        >
          <header class="row">
            <h3>{stepName(hand, mark.trick)}</h3>
            <Cost {...mark} />
          </header>
          <Comparison reviewed={reviewed} hand={hand} mark={mark} />
          <Actions reviewed={reviewed} hand={hand} mark={mark}>
            <Button testId="mark" onClick={() => onShow(hand.hand_no, mark.trick)}>
              {t("review.show")}
            </Button>
          </Actions>
        </section>
      ))}
      {marks.length > length && (
        <Button testId="more-marks" onClick={() => setLength(length + 2 * SHOWN_AT_ONCE)}>
          {t("more")} ({marks.length - length})
        </Button>
      )}
    </>
  );
}

interface MarkProps {
  reviewed: Reviewed | Watched;
  hand: ReviewedHand;
  mark: Mark;
}

/** Under the cards of the trick that it is about. */
export const Advice = (props: MarkProps): JSX.Element => (
  <section class="note stack mark" data-testid="advice">
    <Comparison {...props} />
    <Actions {...props}>
      <Cost {...props.mark} />
    </Actions>
  </section>
);

const Cost = ({ cost }: Mark): JSX.Element => (
  <span class="badge dear" data-testid="cost">
    {t("review.cost", { points: costText(cost) })}
  </span>
);

/** The button that tries the mark again, beside whatever is given. */
function Actions(props: MarkProps & { children: ComponentChildren }): JSX.Element {
  const { reviewed, hand, mark, children } = props;
  const action = useAction();
  if ("sharer" in reviewed) return <div class="row">{children}</div>;
  return (
    <>
      <div class="row">
        {children}
        <Button
          kind="primary"
          testId="try-again"
          onClick={() => action.run(() => tryAgain(reviewed, hand.hand_no, mark))}
        >
          {t(action.isBusy ? "loading" : "trial")}
        </Button>
      </div>
      <Problem code={action.problem} />
    </>
  );
}

function Comparison({ reviewed, mark }: MarkProps): JSX.Element {
  const [{ rules }, name] = [reviewed.review, sharerOf(reviewed)];
  return (
    <div class={`comparison ${mark.played.length > 1 ? "of-pass" : ""}`}>
      <div>
        <small>{t(name ? "replay.chose" : "review.yours")}</small>
        <CardRow cards={parseCards(mark.played)} rules={rules} />
      </div>
      <div>
        <small>{t("review.better")}</small>
        <CardRow cards={parseCards(mark.better)} rules={rules} />
      </div>
      <p>
        {/* A reason says "you", and here that is not the reader. */}
        {name && <b>{t("replay.advice", { name })} </b>}
        {reasonText(mark.reason)}
      </p>
      {mark.for_match && <p class="muted for-match">{t("coach.for_match")}</p>}
    </div>
  );
}
