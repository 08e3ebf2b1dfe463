import type { Phrase } from "hearts-client";
import {
  HAND_SIZE,
  placeOf,
  QUEEN_OF_SPADES,
  type Seat,
  SPADES,
  trickWinner,
  turnOf,
} from "hearts-client/rules";
import type { JSX } from "preact";
import type { Latest } from "../../table/director";
import type { Scene } from "../../table/scene";
import { seatName, t } from "../../text";
import { SuitSign } from "../../ui/card";
import { useCountdown } from "../../ui/work";

const HURRY_SECONDS = 10;

function cardsHeld({ board: { finished, trick } }: Scene, seat: Seat): number {
  const hasPlayed = placeOf(seat, trick.leader) < trick.cards.length;
  return HAND_SIZE - finished.length - Number(hasPlayed);
}

export function Plate({
  seat,
  scene,
  latest,
  isTrickOver,
  phrase,
}: {
  seat: Seat;
  scene: Scene;
  latest: Latest;
  isTrickOver: boolean;
  phrase: Phrase | undefined;
}): JSX.Element {
  const { board } = scene;
  const player = latest.players[seat];
  const seconds = useCountdown(latest.table?.clock[seat], latest.at);
  const isOnTurn = scene.phase === "playing" && !isTrickOver && turnOf(board) === seat;
  const hasQueen = board.finished.some(
    (trick) => trick.cards.includes(QUEEN_OF_SPADES) && trickWinner(trick) === seat,
  );
  return (
    <div
      class={`plate at-${placeOf(seat, scene.seat)} ${isOnTurn ? "on-turn" : ""}`}
      data-testid={`seat-${seat}`}
    >
      <bdi class="name">{seatName(seat, scene.seat, latest.players)}</bdi>
      <span class="tally">
        <span class="unseen">{t("table.total")}</span>
        <b title={t("table.total")}>{scene.totals[seat]}</b>
        <span class="unseen">{t("table.this_hand")}</span>
        <span class={board.points[seat] ? "taken" : ""} title={t("table.this_hand")}>
          +{board.points[seat]}
        </span>
      </span>
      <span class="tags">
        {hasQueen && (
          <span class="tag queen" role="img" aria-label={t("table.has_queen")}>
            Q<SuitSign suit={SPADES} />
          </span>
        )}
        {player && (player.away || !player.connected) && <span class="tag">{t("table.away")}</span>}
        {seconds !== null && (
          <span
            class={`tag clock ${seconds <= HURRY_SECONDS ? "hurry" : ""}`}
            role="timer"
            aria-label={t("table.seconds", { seconds })}
          >
            {seconds}
          </span>
        )}
      </span>
      {seat !== scene.seat && (
        <span class="backs">
          {Array.from({ length: cardsHeld(scene, seat) }, (_, place) => (
            <i key={place} />
          ))}
        </span>
      )}
      {phrase && (
        <span class="bubble" data-testid="phrase">
          {t(`phrase.${phrase}`)}
        </span>
      )}
    </div>
  );
}
