import weights1 from "../../../../app/bots/expert/weights-1.bin?url";
import { easy } from "./easy";
import { readNetwork } from "./expert/network";
import { Expert } from "./expert/player";
import type { Bot, Level } from "./levels";
import { normal } from "./normal";

export const BOTS_VERSION = 1;

export interface Bots {
  /** A released version never changes, since a saved match must end with the bots it began with. */
  bot(level: Level, version: number): Bot;
  readonly coach: Expert;
}

export async function loadBots(read: (url: string) => Promise<ArrayBuffer>): Promise<Bots> {
  const expert1 = new Expert(readNetwork(await read(weights1)));
  const released: Record<number, Record<Level, Bot>> = {
    1: { easy, normal, expert: (view) => expert1.choose(view) },
  };
  return {
    bot(level, version) {
      const bots = released[version];
      if (!bots) throw new RangeError(`there are no bots of version ${version}`);
      return bots[level];
    },
    coach: expert1,
  };
}
