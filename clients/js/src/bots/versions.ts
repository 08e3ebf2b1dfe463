import { HeartsError, type Level, lazily } from "../index.js";
import type { Bot, Pricer, Read, Version } from "./bot.js";
import { easy } from "./v1/easy.js";
import { loadVersion1 } from "./v1/index.js";
import { normal } from "./v1/normal.js";
import { loadVersion2 } from "./v2/index.js";

export const RELEASED = [loadVersion1, loadVersion2];
export const BOTS_VERSION = RELEASED.length;

/** For each older version, the levels that play with no weights. */
const WEIGHTLESS: Partial<Version["bots"]>[] = [{ easy, normal }];

export interface Bots {
  /** A released version never changes, since a saved match must end with the bots it began with. */
  bot(level: Level, version: number): Bot;
  /** Readies a bot of an older version, whose weights few players need. The newest is ready. */
  load(level: Level, version: number): Promise<void>;
  readonly coach: Pricer;
}

export async function loadBots(read: Read): Promise<Bots> {
  const newest = await loadVersion2(read);
  const ready = [...WEIGHTLESS, newest.bots];
  const older = [lazily(async () => read, loadVersion1)];
  return {
    bot: (level, version) => ready[version - 1]?.[level] ?? missing(version),
    async load(level, version) {
      if (ready[version - 1]?.[level]) return;
      ready[version - 1] = (await (older[version - 1] ?? missing(version))()).bots;
    },
    coach: newest.coach,
  };
}

function missing(version: number): never {
  throw new HeartsError("unknown_bots", `Version ${version} of the bots is not here.`);
}
