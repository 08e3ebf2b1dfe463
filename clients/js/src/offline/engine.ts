// The entry to the part that holds the rules and the bots.
import { bytesToHex, randomBytes } from "@noble/hashes/utils";
import { BOTS_VERSION, type Bots, loadBots } from "../bots/versions.js";
import { review } from "../coach/advice.js";
import type { Hearts, Review } from "../index.js";
import { cardText } from "../rules/cards.js";
import { deal, seedHash, ticketMatchSeed } from "../rules/deal.js";
import { SOUTH } from "../rules/seats.js";
import { DeviceTable } from "./device-table.js";
import type { Keeper } from "./keeper.js";
import type { SavedMatch, Ticket } from "./records.js";
import { replaySolo } from "./solo.js";
import { readWeights } from "./weights.js";

export class Engine {
  constructor(private readonly bots: Bots) {}

  newMatch(
    terms: Pick<SavedMatch, "owner" | "difficulty" | "practice">,
    ticket: Ticket | undefined,
  ): SavedMatch {
    return {
      ...terms,
      id: bytesToHex(randomBytes(8)),
      bots: BOTS_VERSION,
      seed: ticket ? ticketMatchSeed(ticket.seed, ticket.next) : bytesToHex(randomBytes(32)),
      ticket: ticket ? { id: ticket.id, key: ticket.key, index: ticket.next } : null,
      moves: [],
      startedAt: Date.now(),
    };
  }

  open(
    saved: SavedMatch,
    hearts: Hearts,
    keeper: Keeper,
    queued: () => Promise<void>,
  ): DeviceTable {
    return new DeviceTable(saved, this.bots, hearts, keeper, queued);
  }

  review({ seed, difficulty, bots, moves }: SavedMatch): Review {
    const { log } = replaySolo(seed, this.bots.bot(difficulty, bots), moves);
    return review(this.bots.coach, seed, log, SOUTH);
  }

  isFair({ seed, hands }: Review, promisedHash: string | null): boolean {
    const isDealtRight = hands.every(({ hand_no, dealt }) =>
      deal(seed, hand_no).every((cards, seat) => `${cards.map(cardText)}` === `${dealt[seat]}`),
    );
    return isDealtRight && (promisedHash === null || seedHash(seed) === promisedHash);
  }
}

export const loadEngine = async (serverUrl: string): Promise<Engine> =>
  new Engine(await loadBots((name, locate) => readWeights(locate, `${serverUrl}/client/${name}`)));
