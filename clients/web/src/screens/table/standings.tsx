import type { Level, Phrase, Table } from "hearts-client";
import { at, SEATS, type Seat } from "hearts-client/rules";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Latest } from "../../table/director";
import type { Scene } from "../../table/scene";
import { fullName, scoreText, t } from "../../text";
import { Icon } from "../../ui/icon";
import { recall, useKept } from "../../ui/kept";
import { Portrait } from "./portrait";

type Said = Record<Seat, Phrase | undefined>;

/** The four seats, best first, each with the last thing that it said since the match ended. */
export function Standings(props: {
  table: Table;
  level: Level;
  latest: Latest;
  scene: Scene;
}): JSX.Element {
  const { table, level, latest, scene } = props;
  const [said, setSaid] = useKept<Said>("said", {});
  useLayoutEffect(
    () => table.on("said", ({ seat, phrase }) => setSaid({ ...recall("said"), [seat]: phrase })),
    [table],
  );
  const order = [...SEATS].sort((a, b) => at(scene.totals, a) - at(scene.totals, b));
  return (
    <ol class="panel standings" data-testid="standings" aria-live="polite">
      {order.map((seat) => {
        const [player, phrase] = [latest.players[seat], said[seat]];
        return (
          <li key={seat} class={seat === scene.seat ? "own" : ""}>
            <Portrait seat={seat} player={player} level={level} />
            <bdi class="name" translate={!player || player.bot || player.guest}>
              {fullName(seat, scene.seat, latest.players)}
            </bdi>
            {phrase && (
              <q key={phrase} data-testid="phrase">
                {t(`phrase.${phrase}`)}
              </q>
            )}
            <b translate={false}>
              {seat === scene.winner && <Icon name="star" />}
              {scoreText(scene.totals[seat])}
            </b>
          </li>
        );
      })}
    </ol>
  );
}
