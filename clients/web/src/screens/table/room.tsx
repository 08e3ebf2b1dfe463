import type { Table } from "hearts-client";
import { SEATS } from "hearts-client/rules";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { hearts } from "../../hearts";
import type { Latest } from "../../table/director";
import { leaveTable } from "../../table/sitting";
import type { Terms } from "../../table/terms";
import { seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Page, Problem } from "../../ui/frames";
import { Icon } from "../../ui/icon";
import { QrCode } from "../../ui/qr-code";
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
  const leave = (): Promise<void> => leaveTable(table, terms);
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
            onClick={() => action.run(() => hearts.start(terms.id))}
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
  const url = `${hearts.url}/#/join/${code}`;
  const [isCopied, setCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const copy = (): void => {
    // Plain HTTP has no clipboard object.
    field.current?.select();
    setCopied(document.execCommand("copy"));
  };
  // A frame may share only if its portal allows that.
  const share = (): unknown =>
    navigator
      .share?.({ title: t("app.name"), url })
      .catch(({ name }) => name === "AbortError" || copy()) ?? copy();
  return (
    <section class="panel stack">
      <div class="invitation">
        <QrCode text={url} label={t("room.qr")} />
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
