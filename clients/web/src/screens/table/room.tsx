import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { call } from "../../api/session";
import { SEATS } from "../../hearts/seats";
import { go } from "../../route";
import type { Latest } from "../../table/director";
import type { Table, Terms } from "../../table/table";
import { seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Page, Problem } from "../../ui/frames";
import { Icon } from "../../ui/icon";
import { useAction, useCountdown } from "../../ui/work";

export function WaitingRoom(props: {
  table: Table;
  terms: Terms;
  latest: Latest;
  isLost: boolean;
}): JSX.Element {
  const { table, terms, latest } = props;
  const action = useAction();
  const seconds = useCountdown(latest.table?.starts_in, latest.at);
  const leave = (): Promise<void> => table.leave().then(() => go([], true));
  return (
    <Page title={t("room.title")}>
      {props.isLost && (
        <p class="note" role="alert">
          {t("link.lost")}
        </p>
      )}
      {terms.code && <Invitation code={terms.code} />}
      {seconds !== null && <p class="note centred">{t("room.starts_in", { seconds })}</p>}
      <ul class="panel seats" data-testid="seats" aria-live="polite">
        {SEATS.map((seat) => {
          const player = latest.players[seat];
          return (
            <li key={seat} class={player ? "" : "muted"}>
              <Icon name={player ? "check" : "person"} />
              <bdi class="name">
                {!player
                  ? t("room.open")
                  : player.bot
                    ? t("computer")
                    : seatName(seat, terms.seat, latest.players)}
              </bdi>
              {seat === latest.table?.host && <span class="badge">{t("room.host")}</span>}
            </li>
          );
        })}
      </ul>
      <Problem code={action.problem} />
      <div class="pair">
        {latest.table?.host === terms.seat && (
          <Button
            kind="primary"
            testId="start-now"
            onClick={() =>
              action.run(() =>
                call("POST /matches/{match_id}/start", { path: { match_id: terms.id } }),
              )
            }
          >
            {t("room.start")}
          </Button>
        )}
        <Button onClick={() => action.run(leave)}>{t("table.leave")}</Button>
      </div>
    </Page>
  );
}

function Invitation({ code }: { code: string }): JSX.Element {
  const url = `${location.origin}/#/join/${code}`;
  const [isCopied, setCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const { size, data } = useMemo(() => encode(url, { border: 3 }), [url]);
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const share = (): void => {
    if (navigator.share) {
      navigator.share({ title: t("app.name"), url }).catch(() => {});
      return;
    }
    // Plain HTTP has no clipboard object.
    field.current?.select();
    setCopied(document.execCommand("copy"));
  };
  return (
    <section class="panel stack">
      <div class="invitation">
        <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("room.qr")}>
          <path d={squares.join("")} />
        </svg>
        <p>
          {t("friends.code")}
          <code class="code" data-testid="table-code">
            {code.slice(0, 4)} {code.slice(4)}
          </code>
        </p>
      </div>
      <input
        ref={field}
        readOnly
        value={url}
        aria-label={t("room.link")}
        data-testid="table-link"
      />
      <Button onClick={share}>{t(isCopied ? "room.copied" : "room.share")}</Button>
    </section>
  );
}
