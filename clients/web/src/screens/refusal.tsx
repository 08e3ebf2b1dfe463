import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { errorText, t } from "../text";
import { Button } from "../ui/controls";
import { Problem } from "../ui/frames";
import { useAction } from "../ui/work";

const LIMITS = ["too_many_matches", "daily_match_limit", "rate_limited"];

interface Props {
  code: string | null;
  playOffline(): Promise<void>;
}

/** Why there is no new match. The server's limits do not bind one on the device. */
export const Refusal = ({ code, playOffline }: Props): JSX.Element =>
  code && LIMITS.includes(code) ? (
    <Limit text={errorText(code)} playOffline={playOffline} />
  ) : (
    <Problem code={code} />
  );

function Limit(props: { text: string; playOffline(): Promise<void> }): JSX.Element {
  const [action, note] = [useAction(), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => note.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={note} class="note stack">
      <p role="alert">{props.text}</p>
      <Button kind="primary" testId="play-on-device" onClick={() => action.run(props.playOffline)}>
        {t(action.isBusy ? "loading" : "home.play_offline")}
      </Button>
      <Problem code={action.problem} />
    </div>
  );
}
