import type { Mark, ReviewedHand } from "hearts-client";
import { parseCards, type Rules } from "hearts-client/rules";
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

export function stepName({ hand_no, pass_direction }: ReviewedHand, step: number): string {
  const first = pass_direction === "none" ? "review.deal" : "review.pass";
  return `${t("table.hand_no", { n: hand_no })} · ${t(step ? "review.trick" : first, { n: step })}`;
}

/** The whole match's marks, dearest first. */
export function Marks(props: {
  reviewed: Reviewed;
  onShow(handNo: number, trick: number): void;
}): JSX.Element {
  const { reviewed, onShow } = props;
  const [length, setLength] = useKept("marks", SHOWN_AT_ONCE);
  const marks = reviewed.review.hands
    .flatMap((hand) => hand.marks.map((mark) => ({ hand, mark })))
    .sort((a, b) => b.mark.cost - a.mark.cost);
  if (!marks.length) return <p class="note good">{t("review.no_marks")}</p>;
  return (
    <>
      <h2>{t("review.marks")}</h2>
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
          <Comparison {...mark} rules={reviewed.review.rules} />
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
  reviewed: Reviewed;
  hand: ReviewedHand;
  mark: Mark;
}

/** Under the cards of the trick that it is about. */
export const Advice = (props: MarkProps): JSX.Element => (
  <section class="note stack mark" data-testid="advice">
    <Comparison {...props.mark} rules={props.reviewed.review.rules} />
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

const Comparison = ({
  played,
  better,
  reason,
  for_match,
  rules,
}: Mark & { rules: Rules }): JSX.Element => (
  <div class={`comparison ${played.length > 1 ? "of-pass" : ""}`}>
    <div>
      <small>{t("review.yours")}</small>
      <CardRow cards={parseCards(played)} rules={rules} />
    </div>
    <div>
      <small>{t("review.better")}</small>
      <CardRow cards={parseCards(better)} rules={rules} />
    </div>
    <p>{reasonText(reason)}</p>
    {for_match && <p class="muted for-match">{t("coach.for_match")}</p>}
  </div>
);
