// The entry to the chunk that holds the rules and the bots.
import { bytesToHex, randomBytes } from "@noble/hashes/utils";
import { user } from "../api/session";
import type { Review } from "../api/types";
import type { Level } from "../bots/levels";
import { BOTS_VERSION, type Bots, loadBots } from "../bots/versions";
import { review } from "../coach/advice";
import { cardText } from "../hearts/cards";
import { deal, seedHash, ticketMatchSeed } from "../hearts/deal";
import { SOUTH } from "../hearts/seats";
import type { Listener, Table } from "../table/table";
import { forgetOldMatches, saveMatch } from "./matches";
import { replaySolo } from "./solo";
import type { SavedMatch } from "./store";
import { DeviceTable } from "./table";
import { spendIndex } from "./tickets";
import { countHoldings } from "./upkeep";

export class Engine {
  constructor(private readonly bots: Bots) {}

  /** Ranked if a ticket can be spent on it. Returns its id. */
  async newMatch(difficulty: Level, practice: boolean): Promise<string> {
    const owner = user.value;
    const ticket = practice ? undefined : await spendIndex(owner).catch(() => undefined);
    const id = bytesToHex(randomBytes(8));
    await saveMatch({
      id,
      owner,
      difficulty,
      practice,
      bots: BOTS_VERSION,
      seed: ticket ? ticketMatchSeed(ticket.seed, ticket.next) : bytesToHex(randomBytes(32)),
      ticket: ticket ? { id: ticket.id, key: ticket.key, index: ticket.next } : null,
      moves: [],
      startedAt: Date.now(),
    });
    void forgetOldMatches(owner).then(countHoldings);
    return id;
  }

  open(saved: SavedMatch, listener: Listener): Table {
    return new DeviceTable(saved, this.bots, listener);
  }

  review({ seed, difficulty, bots, moves }: SavedMatch): Review {
    const { log } = replaySolo(seed, this.bots.bot(difficulty, bots), moves);
    return review(this.bots.coach, seed, log, SOUTH);
  }

  /** Whether the seed has the hash that was promised, and gives the cards that were dealt. */
  isFair({ seed, hands }: Review, promisedHash: string | null): boolean {
    const isDealtRight = hands.every(({ hand_no, dealt }) =>
      deal(seed, hand_no).every((cards, seat) => `${cards.map(cardText)}` === `${dealt[seat]}`),
    );
    return isDealtRight && (promisedHash === null || seedHash(seed) === promisedHash);
  }
}

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.arrayBuffer();
}

export const createEngine = async (): Promise<Engine> => new Engine(await loadBots(download));
