import type { JSX } from "preact";
import { scoreText } from "../text";

const [LEFT, WIDTH, TOP, HEIGHT] = [34, 256, 10, 100];
const STEPS = [1, 2, 5, 10, 25, 50, 100, 250, 500];
const MOST_LINES = 5;
/** More dots than this would run together. */
const MOST_DOTS = 30;

export interface Plot {
  levels: number[];
  x(place: number): number;
  y(value: number): number;
}

/** Scales for `length` points in a row, with room for all the values and for `base`. */
export function plotOf(values: number[], length: number, base = 0): Plot {
  const [least, most] = [Math.min(base, ...values), Math.max(base + 1, ...values)];
  const step = STEPS.find((each) => most - least <= MOST_LINES * each) ?? most - least;
  const [low, high] = [Math.floor(least / step), Math.ceil(most / step)];
  return {
    levels: Array.from({ length: high - low + 1 }, (_, line) => (low + line) * step),
    x: (place) => LEFT + (WIDTH * place) / (length - 1),
    y: (value) => TOP + (HEIGHT * (high - value / step)) / (high - low),
  };
}

export const Grid = ({ levels, y }: Plot): JSX.Element => (
  <>
    {levels.map((level) => (
      <g key={level}>
        <path class="grid" d={`M${LEFT} ${y(level)}h${WIDTH}`} />
        <text x={LEFT - 8} y={y(level) + 4}>
          {scoreText(level)}
        </text>
      </g>
    ))}
  </>
);

export interface Dot {
  value: number;
  isFilled: boolean;
}

/** One figure for each match, oldest first. It takes two to make a line. */
export function Chart({ dots }: { dots: Dot[] }): JSX.Element | null {
  if (dots.length < 2) return null;
  const values = dots.map(({ value }) => value);
  const plot = plotOf(values, dots.length);
  return (
    <svg viewBox="0 0 300 120" role="img" aria-label={values.map((v) => v.toFixed(1)).join(", ")}>
      <Grid {...plot} />
      <Trace dots={dots} plot={plot} />
    </svg>
  );
}

export const Trace = ({ dots, plot }: { dots: Dot[]; plot: Plot }): JSX.Element => (
  <>
    <polyline
      points={dots.map(({ value }, place) => `${plot.x(place)},${plot.y(value)}`).join(" ")}
    />
    {dots.length <= MOST_DOTS &&
      dots.map(({ value, isFilled }, place) => (
        <circle
          key={place}
          class={isFilled ? "filled" : ""}
          cx={plot.x(place)}
          cy={plot.y(value)}
          r="3.5"
        />
      ))}
  </>
);
