import { LEVELS } from "hearts-client";
import type { JSX } from "preact";
import { t } from "../text";
import { Grid, plotOf, Trace } from "./chart";
import { lastHeard } from "./last-heard";
import { type OwnRating, Provisional, readRating, useRating } from "./rating-standing";

const MOST_CHARTED = 50;

const heard = lastHeard("rating", () => readRating(MOST_CHARTED));

export function RatingPanel(): JSX.Element | null {
  const server = useRating(heard.ask);
  const own = server.value ?? heard.get();
  if (!own) return null;
  return (
    <figure class="panel chart rating" data-testid="rating">
      <header class="row">
        <h2>{t("rating")}</h2>
        <b data-testid="own-rating">{own.matches ? own.rating : "–"}</b>
      </header>
      <p class="muted">
        {own.matches ? t("rating.matches", { n: own.matches }) : t("rating.none")}{" "}
        {own.matches > 0 && <Provisional {...own} />}
      </p>
      <Course {...own} />
      <figcaption class="muted">
        <BotRatings bots={own.bots} /> {server.problem && t("record.given.stale")}
      </figcaption>
    </figure>
  );
}

export const BotRatings = ({ bots }: Pick<OwnRating, "bots">): JSX.Element => (
  <span>
    {t("rating.bots", {
      levels: LEVELS.map((level) => `${t(`level.${level}`)}\u00a0${bots[level]}`).join(" · "),
    })}
  </span>
);

/** Only the levels next to the player's are drawn, since a far one would flatten the line. */
function Course({ changes, bots }: OwnRating): JSX.Element | null {
  const [first, ...later] = [...changes].reverse();
  if (!first) return null;
  const dots = [
    { value: first.rating - first.change, isFilled: false },
    ...[first, ...later].map(({ rating, place }) => ({ value: rating, isFilled: place === 1 })),
  ];
  const values = dots.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const near = LEVELS.filter((level, place) => {
    const [below, above] = [LEVELS[place - 1], LEVELS[place + 1]];
    // A level is worth drawing once the player is a third of the way to it.
    if (bots[level] < least && above) return least < (2 * bots[above] + bots[level]) / 3;
    if (bots[level] > most && below) return most > (2 * bots[below] + bots[level]) / 3;
    return true;
  });
  const plot = plotOf([...values, ...near.map((level) => bots[level])], dots.length, least);
  return (
    <svg viewBox="-4 -8 304 128" role="img" aria-label={values.join(", ")}>
      <Grid {...plot} />
      {near.map((level) => (
        <g key={level} class="anchor">
          <path d={`M${plot.x(0)} ${plot.y(bots[level])}H${plot.x(dots.length - 1)}`} />
          <text x={plot.x(dots.length - 1) - 6} y={plot.y(bots[level]) - 3}>
            {t(`level.${level}`)}
          </text>
        </g>
      ))}
      <Trace dots={dots} plot={plot} />
    </svg>
  );
}
