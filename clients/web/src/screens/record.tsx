import { type History, LEVELS, type Level, type Statistics } from "hearts-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { credited, hearts, offline, user } from "../hearts";
import { go, type Route } from "../route";
import { useSignal } from "../signal";
import { dateText, type Key, t } from "../text";
import { Button, Choice } from "../ui/controls";
import { Page } from "../ui/frames";
import { Icon } from "../ui/icon";
import { Loaded, useLoaded } from "../ui/work";
import { Chart } from "./chart";

const PAGE_SIZE = 25;
const FIGURES = ["played", "won", "best", "points_per_hand", "queens", "moons", "streak"] as const;

async function readHistory(level: Level, pages: number): Promise<History> {
  const read = await Promise.all(
    Array.from({ length: pages }, (_, page) =>
      hearts.history({ difficulty: level, limit: PAGE_SIZE, offset: page * PAGE_SIZE }),
    ),
  );
  return { results: read.flatMap(({ results }) => results), total: read[0]?.total ?? 0 };
}

export function RecordScreen(): JSX.Element {
  const [[level, pages], setShown] = useState<[Level, number]>(["easy", 1]);
  const key = `${useSignal(user)?.id} ${useSignal(credited)}`;
  const statistics = useLoaded(() => hearts.stats(), key);
  const history = useLoaded(() => readHistory(level, pages), `${key} ${level} ${pages}`).value;
  const saved = useLoaded(() => offline.matches(), key).value ?? [];
  const onDevice = saved.filter(({ ending, difficulty }) => ending && difficulty === level);
  return (
    <Page title={t("record")}>
      <Loaded from={statistics}>{(byLevel) => <Figures byLevel={byLevel} />}</Loaded>
      <Choice
        label={t("record.history")}
        options={LEVELS}
        value={level}
        text={(each) => t(`level.${each}`)}
        onChange={(each) => setShown([each, 1])}
      />
      {history && <Chart matches={history.results.filter(({ left }) => !left).reverse()} />}
      {history?.total === 0 && !onDevice.length && <p class="muted centred">{t("record.empty")}</p>}
      {history && history.total > 0 && (
        <section class="panel list" aria-label={t("record.history")}>
          {history.results.map((match) => (
            <Line
              key={match.match_id}
              outcome={match.left ? "record.left" : match.won ? "record.won" : "record.lost"}
              total={match.total}
              points={match.ranking_points}
              about={`${t(match.ranked ? `status.${match.source}` : "status.unranked")} · ${dateText(match.finished_at)}`}
              review={match.left ? null : ["review", match.source, match.match_id]}
            />
          ))}
          {history.total > history.results.length && (
            <Button kind="quiet" onClick={() => setShown([level, pages + 1])}>
              {t("more")}
            </Button>
          )}
        </section>
      )}
      {onDevice.length > 0 && (
        <section class="panel list">
          <h2>{t("record.on_device")}</h2>
          {onDevice.map(({ id, ending, startedAt }) => (
            <Line
              key={id}
              outcome={ending?.won ? "record.won" : "record.lost"}
              total={ending?.total ?? 0}
              points={0}
              about={dateText(startedAt)}
              review={["review", "device", id]}
            />
          ))}
        </section>
      )}
    </Page>
  );
}

const Figures = ({ byLevel }: { byLevel: Statistics }): JSX.Element => (
  <table class="figures panel" data-testid="statistics">
    <thead>
      <tr>
        <th scope="col" class="player">
          {t("level")}
        </th>
        {LEVELS.map((level) => (
          <th key={level} scope="col">
            {t(`level.${level}`)}
          </th>
        ))}
      </tr>
    </thead>
    <tbody>
      {FIGURES.map((figure) => (
        <tr key={figure}>
          <th scope="row" class="player">
            {t(`record.${figure}`)}
          </th>
          {LEVELS.map((level) => (
            <td key={level}>{byLevel[level][figure] ?? "–"}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

function Line(props: {
  outcome: Key;
  total: number;
  points: number;
  about: string;
  review: Route | null;
}): JSX.Element {
  const { outcome, total, points, about, review } = props;
  return (
    <button type="button" class="entry" disabled={!review} onClick={() => review && go(review)}>
      <span>
        <b>
          {t(outcome)} · {t("table.total.short")} {total}
        </b>
        <small>{about}</small>
      </span>
      {points > 0 && (
        <span class="badge">
          <Icon name="trophy" />+{points}
        </span>
      )}
      {review && <span class="unseen">{t("review")}</span>}
      {review && <Icon name="next" />}
    </button>
  );
}
