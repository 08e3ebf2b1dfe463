import type { Level } from "../types.js";
import type { Bot, Coach, Read, Version } from "./bot.js";
import { loadVersion1 } from "./v1/index.js";

export const BOTS_VERSION = 1;

export interface Bots {
  /** A released version never changes, since a saved match must end with the bots it began with. */
  bot(level: Level, version: number): Bot;
  readonly coach: Coach;
}

export const RELEASED = [loadVersion1];

export async function loadBots(read: Read): Promise<Bots> {
  const released = await Promise.all(RELEASED.map((load) => load(read)));
  function find(version: number): Version {
    const found = released[version - 1];
    if (!found) throw new RangeError(`there are no bots of version ${version}`);
    return found;
  }
  return { bot: (level, version) => find(version).bots[level], coach: find(BOTS_VERSION).coach };
}
