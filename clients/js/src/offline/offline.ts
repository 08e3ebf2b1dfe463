import type { Ticket as Issued } from "../generated/rest.js";
import {
  Emitter,
  type Hearts,
  HeartsError,
  isOutage,
  type Level,
  lazily,
  type Mark,
  type Remembered,
  type Review,
  Turns,
  within,
} from "../index.js";
import type { DeviceTable } from "./device-table.js";
import type { Engine, Wishes } from "./engine.js";
import { indexedDb } from "./indexed-db.js";
import { Keeper } from "./keeper.js";
import type { PricedMatch } from "./progress.js";
import { AT_ONCE, GUEST_RECEIPT, type Receipt, upload, waitingFor } from "./queue.js";
import {
  accountsIn,
  belongsTo,
  ownedBy,
  type Result,
  replaceAll,
  type SavedMatch,
  type Store,
} from "./records.js";
import { addTicket, matchesLeft, spendIndex, stockTickets } from "./tickets.js";
import { keepUp } from "./upkeep.js";

const FINISHED_KEPT = 20;
const DEFERRED_MS = 10 * 60_000;
const TICKET_PATIENCE_MS = 3000;

export interface OfflineOptions {
  /** Keeps tickets, matches and results. The default is IndexedDB, or memory where there is none. */
  store?: Store;
}

/** What this device holds for the current player. */
export interface Holdings {
  /** How many more matches can be ranked with no network. */
  matchesLeft: number;
  waiting: Result[];
  /** Whether the server has put off any of those, as at the daily cap. */
  isDeferred: boolean;
  /** Whether any result is only in memory, and would go with the page. */
  isUnsaved: boolean;
  rejected: Result[];
  /** How many results wait for other accounts. */
  othersWaiting: number;
}

export interface OfflineEvents {
  holdings: Holdings;
  /** A match has ended, and its result waits. */
  queued: string;
  receipt: Receipt;
}

/** Play on this device. The rules and the bots are loaded when they are first needed. */
export class Offline extends Emitter<OfflineEvents> {
  private readonly keeper: Keeper;
  private readonly engine: () => Promise<Engine>;
  /** A ticket for whoever plays next, since signing out needs no network. */
  private readonly spare: Remembered<Issued>;
  private readonly uploads = new Turns();
  private readonly stockings = new Turns();
  private readonly deferredUntil = new Map<string, number>();

  constructor(
    private readonly hearts: Hearts,
    { store = indexedDb(hearts.storageName) }: OfflineOptions = {},
  ) {
    super();
    this.keeper = new Keeper(store);
    this.engine = lazily(
      () => import("./engine.js"),
      ({ loadEngine }) => loadEngine(hearts, this.keeper),
    );
    this.spare = hearts.remembered("spare");
    hearts.on("user", () => this.adopt());
    hearts.on("deleted", () => this.adopt());
    void this.adopt();
  }

  /** Fetches the rules, the newest bots, and any older ones that a saved match needs. */
  async load(): Promise<void> {
    await (await this.engine()).fetchOlderBots();
  }

  /** Gets a ticket if the player has few matches left, and for an account a spare one. */
  stock(): Promise<void> {
    const { hearts, spare } = this;
    return this.stockings.take(async () => {
      await stockTickets(hearts, this.keeper);
      await this.holdings();
      if (!hearts.user?.username || hearts.isLapsed || spare.get()) return;
      try {
        spare.set(await hearts.call("POST /sync/spares"));
        await this.adopt();
      } catch (error) {
        if (isOutage(error)) throw error;
      }
    });
  }

  /** A new match. It is ranked if the player has a ticket, or gets one in a moment. */
  async start(difficulty: Level, wishes: Wishes = {}): Promise<DeviceTable> {
    const terms = (await this.engine()).termsOf(difficulty, wishes);
    if (!terms.practice && !(await this.holdings()).matchesLeft)
      await within(TICKET_PATIENCE_MS, this.stock()).catch(() => {});
    return this.table(await this.create(difficulty, terms));
  }

  /** Saves a new match with no word to the server, and gives its id. */
  async create(difficulty: Level, wishes: Wishes = {}): Promise<string> {
    const engine = await this.engine();
    const terms = engine.termsOf(difficulty, wishes);
    const id = await this.keeper.update((records, stored) => {
      const { owner } = this.hearts;
      const ticket = terms.practice ? undefined : spendIndex(records, owner, stored);
      const match = engine.newMatch(terms, owner, ticket);
      const finished = newestFirst(ownedBy(records.matches, owner)).filter(({ ending }) => ending);
      for (const old of finished.slice(FINISHED_KEPT)) delete records.matches[old.id];
      records.matches[match.id] = match;
      return match.id;
    }, true);
    void this.holdings();
    return id;
  }

  /** Opens a saved match, or a retry, where it was left. */
  async table(id: string): Promise<DeviceTable> {
    const engine = await this.engine();
    const retry = engine.retries.find(id);
    if (retry) return engine.reopen(retry);
    return engine.open(await this.saved(id), async () => {
      await this.holdings();
      this.emit("queued", id);
    });
  }

  /** The player's saved matches, newest first. A finished one has an `ending`. */
  async matches(): Promise<SavedMatch[]> {
    return newestFirst(ownedBy((await this.keeper.read()).matches, this.hearts.user));
  }

  /** Drops a saved match. A result that it has made still waits. */
  async leave(id: string): Promise<void> {
    await this.keeper.update(({ matches }) => delete matches[id]);
  }

  async review(id: string): Promise<Review> {
    const saved = await this.saved(id);
    if (!saved.ending) throw new HeartsError("match_not_over", "The match is not over.");
    return (await this.engine()).review(saved);
  }

  /** Seats the player at a mark of any review, to play that hand out. It counts for nothing. */
  async tryAgain(
    review: Review,
    handNo: number,
    mark: Mark,
    { difficulty = "expert" }: { difficulty?: Level } = {},
  ): Promise<DeviceTable> {
    return (await this.engine()).tryAgain(review, handNo, mark, difficulty);
  }

  /** The points given away in each match here, and in those of `hearts.progress()` if it is given. */
  async progress(
    served?: { matches: readonly PricedMatch[] } | null,
  ): Promise<{ matches: PricedMatch[] }> {
    return { matches: await (await this.engine()).progress(served?.matches ?? []) };
  }

  /** Whether any match's seed gives the cards that were dealt, and has the hash that was promised. */
  async isFair(review: Review, seedHash: string | null = null): Promise<boolean> {
    return (await this.engine()).isFair(review, seedHash);
  }

  async holdings(): Promise<Holdings> {
    const records = await this.keeper.read();
    const [player, all] = [this.hearts.user, Object.values(records.results)];
    const waiting = waitingFor(records, player);
    const holdings = {
      matchesLeft: matchesLeft(records, player),
      waiting,
      isDeferred: waiting.some((result) => this.isDeferred(result)),
      isUnsaved: this.keeper.unsaved.some(([shelf, , record]) => shelf === "results" && record),
      rejected: all.filter((result) => result.rejected && belongsTo(result, player)),
      othersWaiting: all.filter((result) => !result.rejected && !belongsTo(result, player)).length,
    };
    this.emit("holdings", holdings);
    return holdings;
  }

  /** Drops a result that was rejected, once the player has been told. */
  async dismiss(id: string): Promise<void> {
    await this.keeper.update(({ results }) => results[id]?.rejected && delete results[id]);
    await this.holdings();
  }

  /** Uploads the player's waiting results, oldest first, and gives a receipt for each. */
  sync(): Promise<Receipt[]> {
    return this.upload(() => true);
  }

  /** Uploads results and gets tickets by itself, until the returned function is called. */
  keepSynced(): () => void {
    const work = async (): Promise<void> => {
      if (this.keeper.unsaved.length) await this.keeper.update(() => {}, true);
      await this.holdings();
      await this.hearts.accessToken();
      if (!this.hearts.isReachable) await this.hearts.info();
      await this.upload((result) => !this.isDeferred(result));
      await this.stock();
      await this.hearts.forgetDeleted(accountsIn(await this.keeper.read()));
      if (!this.hearts.isLapsed) await this.hearts.takeInGuests();
    };
    return keepUp(this.hearts, work, (run) => this.on("queued", run));
  }

  private upload(isDue: (result: Result) => boolean): Promise<Receipt[]> {
    return this.uploads.take(async () => {
      const player = this.hearts.user;
      const due = waitingFor(await this.keeper.read(), player).filter(isDue);
      if (!player?.username || this.hearts.isLapsed) return due.map(() => GUEST_RECEIPT);
      const receipts: Receipt[] = [];
      while (due.length && this.hearts.user?.id === player.id) {
        const batch = due.splice(0, AT_ONCE);
        const answers = await upload(this.hearts, this.keeper, batch);
        for (const { id } of batch) this.deferredUntil.set(id, performance.now() + DEFERRED_MS);
        if (this.hearts.user?.id === player.id)
          for (const receipt of answers) this.emit("receipt", receipt);
        receipts.push(...answers);
        await this.holdings();
      }
      return receipts;
    });
  }

  /** One that has been answered and still waits was put off. */
  private isDeferred({ id }: Result): boolean {
    return (this.deferredUntil.get(id) ?? 0) > performance.now();
  }

  /** Follows a change of player: every record goes to its owner's heir, or with a deleted owner. */
  private async adopt(): Promise<void> {
    const { owner: present, owners } = this.hearts;
    const spare = present.guest && this.spare.get();
    const hasTakenSpare = await this.keeper.update((records) => {
      replaceAll(records, (record) => {
        const owner = record.owner ? owners.heirOf(record.owner, present) : present;
        return owner === record.owner ? record : owner ? { ...record, owner } : undefined;
      });
      if (!spare || matchesLeft(records, present)) return false;
      addTicket(records, spare, present);
      return true;
    });
    if (hasTakenSpare) this.spare.set(null);
    await this.holdings();
  }

  private async saved(id: string): Promise<SavedMatch> {
    const saved = (await this.matches()).find((match) => match.id === id);
    if (!saved) throw new HeartsError("unknown_match", "The player has no such saved match.");
    return saved;
  }
}

const newestFirst = (matches: SavedMatch[]): SavedMatch[] =>
  matches.sort((a, b) => b.startedAt - a.startedAt);
