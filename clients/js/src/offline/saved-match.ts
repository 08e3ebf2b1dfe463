// A whole match on this device, and how it is stored as it goes.
import { bytesToHex, randomBytes } from "@noble/hashes/utils";
import { BOTS_VERSION } from "../bots/versions.js";
import { at } from "../rules/cards.js";
import { ticketMatchSeed } from "../rules/deal.js";
import { startMatch } from "../rules/match.js";
import { SOUTH } from "../rules/seats.js";
import type { Game } from "./device-table.js";
import type { Keeper } from "./keeper.js";
import { enqueue } from "./queue.js";
import type { SavedMatch, Ticket } from "./records.js";
import { sign } from "./sign.js";
import { logText, ownMoves, type Solo, soloFrom } from "./solo.js";

export type MatchTerms = Pick<SavedMatch, "difficulty" | "practice" | "rules">;

export const randomHex = (bytes: number): string => bytesToHex(randomBytes(bytes));

export const newMatch = (
  terms: MatchTerms,
  owner: SavedMatch["owner"],
  ticket: Ticket | undefined,
): SavedMatch => ({
  ...terms,
  owner,
  id: randomHex(8),
  bots: BOTS_VERSION,
  seed: ticket ? ticketMatchSeed(ticket.seed, ticket.next) : randomHex(32),
  ticket: ticket ? { id: ticket.id, key: ticket.key, index: ticket.next } : null,
  moves: [],
  startedAt: Date.now(),
});

export const startOf = ({ seed, rules }: SavedMatch): Solo => soloFrom(startMatch(seed, rules));

function progressOf(solo: Solo): Pick<SavedMatch, "moves" | "ending" | "finishedAt" | "log"> {
  const [{ winner, totals, scores }, moves] = [solo.match, ownMoves(solo)];
  if (winner === null) return { moves };
  const ending = { won: winner === SOUTH, total: at(totals, SOUTH), hands: scores.length };
  return { moves, ending, finishedAt: Date.now(), log: logText(solo.log) };
}

export function matchGame(saved: SavedMatch, keeper: Keeper, ended: () => Promise<void>): Game {
  const { id, difficulty, bots, practice, ticket } = saved;
  return {
    id,
    difficulty,
    kind: practice ? "practice" : ticket ? "ranked" : "unranked",
    start: startOf(saved),
    moves: saved.moves,
    // A match's last move and its result are stored together.
    async save(solo, mayReplace) {
      const progress = { ...progressOf(solo), ...(!solo.events.length && { hasUndone: true }) };
      const { ending, moves } = progress;
      const result = ending &&
        ticket && {
          id,
          difficulty,
          won: ending.won,
          jws: sign(ticket, { difficulty, bots, moves }),
        };
      const isSaved = await keeper.update((records) => {
        const stored = records.matches[id];
        if (!stored || !mayReplace(stored.moves)) return false;
        // The stored owner, since its guest may have signed in since the match began.
        records.matches[id] = { ...stored, ...progress };
        if (result) enqueue(records, { ...result, owner: stored.owner });
        return true;
      }, Boolean(result));
      if (isSaved && ending) await ended();
      return isSaved;
    },
    fault: () => (keeper.unsaved.length ? `${keeper.fault}` : null),
    drop: () => keeper.update(({ matches }) => delete matches[id]),
  };
}
