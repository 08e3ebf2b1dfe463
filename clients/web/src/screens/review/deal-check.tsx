import type { MatchInfo, Review } from "hearts-client";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { offline } from "../../hearts";
import { knownMatch } from "../../table/known";
import { t } from "../../text";
import { Button } from "../../ui/controls";
import { Problem } from "../../ui/frames";
import { useAction } from "../../ui/work";

export function DealCheck({
  review,
  info,
}: {
  review: Review;
  info: MatchInfo | null;
}): JSX.Element {
  const [isFair, setFair] = useState<boolean | null>(null);
  const action = useAction();
  const answer = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => answer.current?.scrollIntoView({ block: "nearest" }), [isFair]);
  // The hash as this device first saw it, if it did, and not as the server gives it now.
  const known = info && knownMatch(info.id);
  const hash = info && (known ?? info).seed_hash;
  const verdict = known?.isHashEarly ? "review.fair" : "review.fair.offline";
  const check = async (): Promise<void> => setFair(await offline.isFair(review, hash));
  return (
    <>
      <Button testId="check-deal" onClick={() => action.run(check)}>
        {t("review.check")}
      </Button>
      <Problem code={action.problem} />
      {isFair !== null && (
        <p
          ref={answer}
          class={`note ${isFair ? "good" : "problem"}`}
          role="status"
          data-testid="deal-check"
          data-fair={`${isFair}`}
        >
          {t(isFair ? verdict : "review.unfair")}{" "}
          {isFair && info && !known?.isHashEarly && t("deal.unpromised")}
          <code>
            {t("review.seed")}: {review.seed}
          </code>
          {hash && (
            <code>
              {t("review.hash")}: {hash}
            </code>
          )}
        </p>
      )}
    </>
  );
}
