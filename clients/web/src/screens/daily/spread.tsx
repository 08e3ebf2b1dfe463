import type { Daily } from "hearts-client";
import type { JSX } from "preact";
import { t } from "../../text";

const [LEFT, WIDTH, TOP, FLOOR] = [10, 280, 44, 104];
/** The points that one bar stands for. */
const BAR = 5;
const FEWEST_BARS = 10;

/** The day's scores as bars, lowest first, with a line at the player's and one at par. */
export function Spread({ spread, players, par, me }: Daily): JSX.Element {
  const barOf = (score: number): number => Math.floor(score / BAR);
  const highest = Math.max(par ?? 0, me?.score ?? 0, ...spread.map(({ score }) => score));
  const bars = Array.from({ length: Math.max(FEWEST_BARS, barOf(highest) + 1) }, (_, bar) =>
    spread.reduce((sum, tally) => sum + (barOf(tally.score) === bar ? tally.players : 0), 0),
  );
  const [tallest, width] = [Math.max(...bars), WIDTH / bars.length];
  const x = (score: number): number => LEFT + (width * (score + 0.5)) / BAR;
  const top = me ? 0 : par === null ? TOP : 20;
  const told = bars.flatMap((count, bar) =>
    count ? t("daily.bar", { from: BAR * bar, to: BAR * bar + BAR - 1, count }) : [],
  );
  // Each has a row of its own, and their words face away from each other where there is room.
  const mark = (name: "own" | "par", score: number, other: number, y: number): JSX.Element => {
    const facesLeft = x(score) > 210 || (x(score) > 90 && score < other);
    return (
      <g class={name} data-testid={`mark-${name}`}>
        <path d={`M${x(score)} ${y - 10}V${FLOOR}`} />
        <text x={x(score) + (facesLeft ? -5 : 5)} y={y} text-anchor={facesLeft ? "end" : "start"}>
          {t(name === "own" ? "you" : "daily.par")} {score}
        </text>
      </g>
    );
  };
  return (
    <figure class="panel spread" data-testid="daily-spread">
      <figcaption class="muted">{t("daily.players", { count: players })}</figcaption>
      <svg viewBox={`0 ${top} 300 ${122 - top}`} role="img" aria-label={told.join(", ")}>
        {bars.map((count, bar) => {
          const height = count && Math.max(2, ((FLOOR - TOP) * count) / tallest);
          return (
            <g key={bar}>
              <rect
                x={LEFT + bar * width + 1}
                y={FLOOR - height}
                width={width - 2}
                height={height}
              />
              {bar % 2 === 0 && (
                <text x={LEFT + bar * width} y={FLOOR + 14} text-anchor="middle">
                  {BAR * bar}
                </text>
              )}
            </g>
          );
        })}
        <path d={`M${LEFT} ${FLOOR}h${WIDTH}`} />
        {me && mark("own", me.score, par ?? 0, 15)}
        {/* Last, so that its words lie over the player's longer line. */}
        {par !== null && mark("par", par, me?.score ?? par, 35)}
      </svg>
      {par !== null && <p class="muted">{t("daily.par.about")}</p>}
    </figure>
  );
}
