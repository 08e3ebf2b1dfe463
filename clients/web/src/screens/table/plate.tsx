import type { Level, Phrase } from "hearts-client";
import {
  at,
  DIAMONDS,
  HAND_SIZE,
  placeOf,
  QUEEN_OF_SPADES,
  type Seat,
  SPADES,
  trickWinner,
  turnOf,
} from "hearts-client/rules";
import type { JSX } from "preact";
import { standIns } from "../../table/company";
import type { Latest, Show } from "../../table/director";
import type { Scene } from "../../table/scene";
import { fullName, scoreText, signedText, t } from "../../text";
import { CardBacks, SuitSign } from "../../ui/card";
import { useCountdown } from "../../ui/work";
import { Portrait } from "./portrait";

const HURRY_SECONDS = 10;

interface Props {
  seat: Seat;
  show: Show;
  scene: Scene;
  latest: Latest;
  level: Level;
  phrase: Phrase | undefined;
}

function cardsHeld({ board: { finished, trick } }: Scene, seat: Seat): number {
  const hasPlayed = placeOf(seat, trick.leader) < trick.cards.length;
  return HAND_SIZE - finished.length - Number(hasPlayed);
}

export function Plate(props: Props): JSX.Element {
  const { seat, show, scene, latest, level, phrase } = props;
  const { board } = scene;
  const points = at(board.points, seat);
  const player = latest.players[seat];
  const isOnTurn = scene.phase === "playing" && show.fullTrick === "gone" && turnOf(board) === seat;
  const held = seat === scene.seat ? 0 : cardsHeld(scene, seat);
  return (
    <div
      class={`seat at-${placeOf(seat, scene.seat)} ${isOnTurn ? "on-turn" : ""}`}
      data-testid={`seat-${seat}`}
    >
      <CardBacks count={held} />
      <Portrait seat={seat} player={player} level={level} isStoodIn={standIns(latest, seat) > 0} />
      <div class="plate">
        <bdi class="name" translate={!player || player.bot || player.guest}>
          {fullName(seat, scene.seat, latest.players)}
        </bdi>
        {player?.animal && player.bot && <span class="unseen">{t("computer")}</span>}
        <span class="tally" translate={false}>
          <span class="unseen">{t("table.total")}</span>
          <b title={t("table.total")}>{scoreText(scene.totals[seat])}</b>
          <span class="unseen">{t("table.this_hand")}</span>
          <span
            class={points > 0 ? "taken" : points < 0 ? "taken gained" : ""}
            title={t("table.this_hand")}
          >
            {signedText(points)}
          </span>
        </span>
      </div>
      <Tags {...props} />
      {phrase && (
        <span class="bubble" data-testid="phrase">
          {t(`phrase.${phrase}`)}
        </span>
      )}
    </div>
  );
}

function Tags({ seat, show, scene, latest }: Props): JSX.Element {
  const player = latest.players[seat];
  // The player's own clock starts afresh when they can act.
  const isTimed = show.connection === "open" && (seat !== scene.seat || show.canMove);
  const seconds = useCountdown(isTimed ? latest.table?.clock[seat] : null, latest.at);
  const hasQueen = scene.board.finished.some(
    (trick) => trick.cards.includes(QUEEN_OF_SPADES) && trickWinner(trick) === seat,
  );
  const isAway = player && seat !== scene.seat && (player.away || !player.connected);
  return (
    <span class="tags">
      {hasQueen && (
        <span class="tag queen" role="img" aria-label={t("table.has_queen")} translate={false}>
          Q<SuitSign suit={SPADES} />
        </span>
      )}
      {scene.board.jackTaker === seat && (
        <span class="tag jack" role="img" aria-label={t("table.has_jack")} translate={false}>
          J<SuitSign suit={DIAMONDS} />
        </span>
      )}
      {isAway && <span class="tag">{t("table.away")}</span>}
      {seconds !== null && (
        <span
          class={`tag clock ${seconds <= HURRY_SECONDS ? "hurry" : ""}`}
          role="timer"
          aria-label={t("table.seconds", { seconds })}
          translate={false}
        >
          {seconds}
        </span>
      )}
    </span>
  );
}
