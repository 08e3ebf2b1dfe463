import type { JSX } from "preact";
import { t } from "../text";
import type { Line } from "./record-lines";

const [LEFT, WIDTH, TOP, HEIGHT] = [28, 262, 10, 100];
const STEP = 5;

/** Points a hand in each match, oldest first. A win is a filled dot. */
export function Chart(props: { lines: Line[] }): JSX.Element | null {
  const matches = props.lines
    .flatMap(({ id, outcome, ending }) =>
      ending && outcome !== "left" ? { ...ending, id, won: outcome === "won" } : [],
    )
    .reverse();
  if (matches.length < 2) return null;
  const rates = matches.map(({ total, hands }) => total / hands);
  const lines = Math.max(2, Math.ceil(Math.max(...rates) / STEP));
  const y = (rate: number): number => TOP + HEIGHT * (1 - rate / (lines * STEP));
  const dots = rates.map((rate, place) => [LEFT + (WIDTH * place) / (rates.length - 1), y(rate)]);
  return (
    <figure class="panel chart">
      <svg
        viewBox="0 0 300 120"
        role="img"
        aria-label={rates.map((rate) => rate.toFixed(1)).join(", ")}
      >
        {Array.from({ length: lines + 1 }, (_, line) => line * STEP).map((rate) => (
          <g key={rate}>
            <path class="grid" d={`M${LEFT} ${y(rate)}h${WIDTH}`} />
            <text x={LEFT - 8} y={y(rate) + 4}>
              {rate}
            </text>
          </g>
        ))}
        <polyline points={dots.join(" ")} />
        {matches.map(({ id, won }, place) => (
          <circle
            key={id}
            class={won ? "won" : ""}
            cx={dots[place]?.[0]}
            cy={dots[place]?.[1]}
            r="3.5"
          />
        ))}
      </svg>
      <figcaption class="muted">{t("record.chart")}</figcaption>
    </figure>
  );
}
