import type { Table } from "hearts-client";
import { SEATS, type Seat } from "hearts-client/rules";
import type { JSX } from "preact";
import { hearts } from "../../hearts";
import type { Latest } from "../../table/director";
import { leaveTable } from "../../table/sitting";
import type { Terms } from "../../table/terms";
import { fullName, seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Page, Problem } from "../../ui/frames";
import { Icon, IconButton } from "../../ui/icon";
import { useAction, useCountdown } from "../../ui/work";
import { RulesList } from "../rules-list";
import { Invitation } from "./invitation";
import { termsText } from "./mode";
import { Portrait } from "./portrait";

interface Props {
  table: Table;
  terms: Terms;
  latest: Latest;
  isLost: boolean;
}

export function WaitingRoom(props: Props): JSX.Element {
  const { table, terms, latest, isLost } = props;
  const action = useAction();
  const seconds = useCountdown(latest.table?.starts_in, latest.at);
  const host = latest.table?.host ?? terms.seat;
  const [isHost, isByInvitation] = [host === terms.seat, terms.code !== null];
  const free = (seat: Seat): void => action.run(() => hearts.freeSeat(terms.id, seat));
  const hostText = t(latest.players[host]?.connected ? "room.host.starts" : "room.host.away", {
    name: seatName(host, terms.seat, latest.players),
  });
  return (
    <Page title={t("room.title")}>
      {isLost && (
        <p class="note" role="alert">
          {t("link.lost")} {t("link.may_start")}
        </p>
      )}
      <RulesList isBrief rules={terms.rules} />
      <div class="room">
        {terms.code && <Invitation code={terms.code} />}
        <div class="stack">
          {seconds !== null && <p class="note centred">{t("room.starts_in", { seconds })}</p>}
          <ul class="panel seats" data-testid="seats" aria-live="polite">
            {SEATS.map((seat) => (
              <Sitter
                key={seat}
                {...props}
                seat={seat}
                free={isHost && isByInvitation ? free : undefined}
              />
            ))}
          </ul>
          <Problem code={action.problem} />
          {isByInvitation && !isHost && <p class="note">{hostText}</p>}
          <div class="pair actions">
            {isHost && (
              <Button
                kind="primary"
                testId="start-now"
                onClick={() => action.run(() => hearts.start(terms.id))}
              >
                {t("room.start")}
              </Button>
            )}
            <Button testId="leave-room" onClick={() => action.run(() => leaveTable(table, terms))}>
              {t(isByInvitation ? "room.leave" : "cancel")}
            </Button>
          </div>
          <p class="muted centred" data-testid="terms">
            {termsText(terms)}
            <br />
            {t(isByInvitation ? "room.step_out" : "room.step_out.quick")}
          </p>
        </div>
      </div>
    </Page>
  );
}

function Sitter({
  seat,
  terms,
  latest,
  free,
}: Props & { seat: Seat; free: ((seat: Seat) => void) | undefined }): JSX.Element {
  const player = latest.players[seat];
  if (!player)
    return (
      <li class="open">
        <span class="portrait">
          <Icon name="person" />
        </span>
        {t("room.open")}
      </li>
    );
  const name = fullName(seat, terms.seat, latest.players);
  const presence = player.bot ? "computer" : player.connected ? "room.here" : "room.not_here";
  return (
    <li data-connected={`${player.connected}`}>
      <Portrait seat={seat} player={player} level={terms.difficulty} />
      <div>
        <bdi class="name" translate={player.bot || player.guest}>
          {name}
        </bdi>
        <small>
          {presence === "room.here" && <Icon name="check" />} {t(presence)}
        </small>
      </div>
      {seat === latest.table?.host && <span class="badge">{t("room.host")}</span>}
      {free && !player.bot && seat !== terms.seat && (
        <IconButton icon="close" label={t("room.free", { name })} onClick={() => free(seat)} />
      )}
    </li>
  );
}
