// The entry to the part that holds the rules and the bots.
import type { Bot } from "../bots/bot.js";
import { BOTS_VERSION, type Bots, loadBots } from "../bots/versions.js";
import { review } from "../coach/advice.js";
import {
  type Hearts,
  HeartsError,
  LEVELS,
  type Level,
  type Mark,
  type Review,
  Turns,
  within,
} from "../index.js";
import { cardText } from "../rules/cards.js";
import { deal, seedHash } from "../rules/deal.js";
import { isStandard, type Rules, readRules } from "../rules/rules.js";
import { SOUTH } from "../rules/seats.js";
import { DeviceTable, type Game } from "./device-table.js";
import type { Keeper } from "./keeper.js";
import { OwnedList } from "./owned-list.js";
import { merged, type Price, type PricedMatch, priceMoves, priceOf } from "./progress.js";
import { ownedBy, type SavedMatch } from "./records.js";
import { newRetry, retryGame, type SavedRetry } from "./retry.js";
import { type MatchTerms, matchGame, newMatch, startOf } from "./saved-match.js";
import { type Log, logText, readLog, replaySolo } from "./solo.js";
import { readWeights } from "./weights.js";

const RETRIES_KEPT = 5;
const PRICES_KEPT = 100;
const OLDER_BOTS_PATIENCE_MS = 12_000;

export interface Wishes {
  practice?: boolean;
  /** Those that differ from the standard. With any, the match is practice. */
  rules?: Partial<Rules>;
}

type Opponents = Pick<SavedMatch, "difficulty" | "bots">;

export class Engine {
  readonly newMatch = newMatch;
  readonly retries: OwnedList<SavedRetry>;
  private readonly prices: OwnedList<Price>;
  private readonly pricings = new Turns();
  private readonly costs = new Map<string, number[]>();

  constructor(
    private readonly bots: Bots,
    private readonly hearts: Hearts,
    private readonly keeper: Keeper,
  ) {
    this.retries = new OwnedList(hearts, "retries", RETRIES_KEPT);
    this.prices = new OwnedList(hearts, "prices", PRICES_KEPT);
  }

  /** Fetches the older bots that saved matches still need, as far as they can be had. */
  async fetchOlderBots(): Promise<void> {
    const matches = Object.values((await this.keeper.read()).matches);
    const unlogged = matches.filter(({ log }) => !log);
    await Promise.allSettled(
      unlogged.map((each) => within(OLDER_BOTS_PATIENCE_MS, this.bot(each))),
    );
  }

  termsOf(difficulty: Level, wishes: Wishes): MatchTerms {
    const rules = checked(difficulty, () => readRules(wishes.rules));
    if (isStandard(rules)) return { difficulty, practice: Boolean(wishes.practice) };
    return { difficulty, practice: true, rules };
  }

  open(saved: SavedMatch, queued: () => Promise<void>): Promise<DeviceTable> {
    const ended = async (): Promise<void> => {
      void this.priceMatches((match) => match.id === saved.id);
      if (saved.ticket) await queued();
    };
    return this.table(matchGame(saved, this.keeper, ended), saved);
  }

  reopen(retry: SavedRetry): Promise<DeviceTable> {
    return this.table(retryGame(retry, this.retries), retry);
  }

  tryAgain(review: Review, handNo: number, mark: Mark, level: Level): Promise<DeviceTable> {
    const retry = checked(level, () => newRetry(review, handNo, mark, level, this.hearts.owner));
    this.retries.put(retry);
    return this.reopen(retry);
  }

  async review(saved: SavedMatch): Promise<Review> {
    const log = await this.logOf(saved);
    return review(this.bots.coach, saved.seed, log, SOUTH, saved.rules, this.costsOf(saved));
  }

  async progress(served: readonly PricedMatch[]): Promise<PricedMatch[]> {
    await this.priceMatches(() => true);
    return merged(
      this.prices.own().map(({ row }) => row),
      served,
    );
  }

  isFair({ seed, hands }: Review, promisedHash: string | null): boolean {
    const isDealtRight = hands.every(({ hand_no, dealt }) =>
      deal(seed, hand_no).every((cards, seat) => `${cards.map(cardText)}` === `${dealt[seat]}`),
    );
    return isDealtRight && (promisedHash === null || seedHash(seed) === promisedHash);
  }

  private async table(game: Game, opponents: Opponents): Promise<DeviceTable> {
    return new DeviceTable(game, await this.bot(opponents), this.bots.coach, this.hearts);
  }

  private async bot({ difficulty, bots }: Opponents): Promise<Bot> {
    await this.bots.load(difficulty, bots);
    return this.bots.bot(difficulty, bots);
  }

  private async logOf(saved: SavedMatch): Promise<Log> {
    if (saved.log) return readLog(saved.log);
    const { log } = replaySolo(startOf(saved), await this.bot(saved), saved.moves);
    // An older page finished it. From now on it needs neither that replay nor those bots.
    await this.amend(saved.id, { log: logText(log) });
    return log;
  }

  /** A finished match has one list, so that its review and its pricing use each other's work. */
  private costsOf({ id, priced }: SavedMatch): number[] {
    const costs = this.costs.get(id) ?? (priced?.bots === BOTS_VERSION ? [...priced.costs] : []);
    this.costs.set(id, costs);
    return costs;
  }

  private amend(id: string, more: Partial<SavedMatch>): Promise<void> {
    return this.keeper.update(({ matches }) => {
      const stored = matches[id];
      if (stored) matches[id] = { ...stored, ...more };
    });
  }

  /** Not those with an undo, whose mistakes were taken back. */
  private priceMatches(isWanted: (match: SavedMatch) => boolean): Promise<void> {
    return this.pricings.take(async () => {
      const matches = ownedBy((await this.keeper.read()).matches, this.hearts.user);
      for (const saved of matches.filter(isWanted)) {
        if (!saved.ending || saved.hasUndone || this.prices.find(saved.id)) continue;
        // One whose bots cannot be had now is priced another time.
        const log = await this.logOf(saved).catch(() => null);
        if (!log) continue;
        const costs = this.costsOf(saved);
        await priceMoves(this.bots.coach, saved, log, costs);
        this.prices.put(priceOf(saved, costs));
        await this.amend(saved.id, { priced: { bots: BOTS_VERSION, costs } });
      }
    });
  }
}

/** What `read` makes of a request, which is refused as the server would refuse it. */
function checked<T>(level: Level, read: () => T): T {
  try {
    if (!LEVELS.includes(level)) throw new RangeError(`The level is one of ${LEVELS.join(", ")}.`);
    return read();
  } catch (error) {
    throw new HeartsError("invalid_request", (error as Error).message);
  }
}

export async function loadEngine(hearts: Hearts, keeper: Keeper): Promise<Engine> {
  const bots = await loadBots((name, locate) =>
    readWeights(locate, `${hearts.url}/client/${name}`),
  );
  return new Engine(bots, hearts, keeper);
}
