import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Bot, Read } from "../src/bots/bot";
import type { Move } from "../src/rules/cards";
import { awaited, matchAfter, startMatch } from "../src/rules/match";
import type { Seat } from "../src/rules/seats";
import { viewOf } from "../src/rules/view";
import { ROOT } from "./python";

export const readWeights: Read = async (name, locate) => {
  const version = locate().pathname.split("/").at(-2);
  return new Uint8Array(readFileSync(resolve(ROOT, "app/bots", version, "expert", name))).buffer;
};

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
