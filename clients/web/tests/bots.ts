import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Bot, Read } from "../src/bots/levels";
import type { Move } from "../src/hearts/cards";
import { awaited, matchAfter, startMatch } from "../src/hearts/match";
import type { Seat } from "../src/hearts/seats";
import { viewOf } from "../src/hearts/view";
import { ROOT } from "./python";

export const readWeights: Read = async (url) =>
  new Uint8Array(readFileSync(resolve(ROOT, url.slice(url.lastIndexOf("app/bots/"))))).buffer;

/** Lets the test runner hear from a test that computes for long. */
export const breathe = () => new Promise((resolve) => setTimeout(resolve));

/** A whole match with `bot` in every seat. */
export function botMatch(seed: string, bot: Bot) {
  const moves: [Seat, Move][] = [];
  let match = startMatch(seed);
  for (let seat = awaited(match).at(-1); seat !== undefined; seat = awaited(match).at(-1)) {
    const move = bot(viewOf(match, seat));
    [match] = matchAfter(match, seat, move);
    moves.push([seat, move]);
  }
  return { match, moves };
}
