import type { Bots } from "../bots/versions.js";
import { hint } from "../coach/advice.js";
import {
  type Hearts,
  HeartsError,
  type Hint,
  type Level,
  type State,
  Table,
  type TableMove,
  WIN_POINTS,
} from "../index.js";
import { at, type Move, parseCard, parseCards } from "../rules/cards.js";
import { IllegalMoveError } from "../rules/hand.js";
import { SEATS, SOUTH } from "../rules/seats.js";
import { viewJson, viewOf } from "../rules/view.js";
import type { Keeper } from "./keeper.js";
import { enqueue } from "./queue.js";
import type { SavedMatch } from "./records.js";
import { sign } from "./sign.js";
import { moveJson, replaySolo, type Solo, soloAfter } from "./solo.js";

export interface DeviceTerms {
  difficulty: Level;
  /** `unranked` is a match for which there was no ticket. */
  kind: "ranked" | "practice" | "unranked";
  hints: boolean;
}

/** A match played on this device. It yields the same states as the server's socket. */
export class DeviceTable extends Table {
  readonly terms: DeviceTerms;
  private solo: Solo;
  private hasWarned = false;

  constructor(
    private saved: SavedMatch,
    private readonly bots: Bots,
    private readonly hearts: Hearts,
    private readonly keeper: Keeper,
    private readonly queued: () => Promise<void>,
  ) {
    super(saved.id);
    const { difficulty, practice, ticket } = saved;
    const kind = practice ? "practice" : ticket ? "ranked" : "unranked";
    this.terms = { difficulty, kind, hints: practice || difficulty === "easy" };
    this.solo = replaySolo(saved.seed, bots.bot(difficulty, saved.bots), saved.moves);
    this.setConnection("open");
    this.take({ ...this.present(), events: [] });
  }

  async hint(): Promise<Hint> {
    if (!this.terms.hints)
      throw new HeartsError("hints_not_allowed", "Hints are for Easy and practice.");
    if (this.saved.ending) throw new HeartsError("no_decision", "The match is over.");
    return hint(this.bots.coach, viewOf(this.solo.match, SOUTH), this.solo.match.seq);
  }

  async leave(): Promise<void> {
    this.close();
    await this.keeper.update(({ matches }) => delete matches[this.id]);
  }

  protected async send(given: TableMove): Promise<State> {
    const move = parseMove(given);
    const solo = this.after(move);
    const { winner, totals, scores } = solo.match;
    const saved = { ...this.saved, moves: [...this.saved.moves, moveJson(move)] };
    if (winner !== null)
      saved.ending = { won: winner === SOUTH, total: at(totals, SOUTH), hands: scores.length };
    await this.save(saved);
    [this.saved, this.solo] = [saved, solo];
    if (saved.ending && saved.ticket) await this.queued();
    const [state, isUnsaved] = [this.present(), this.keeper.unsaved.length > 0];
    this.take(state);
    if (isUnsaved && !this.hasWarned)
      this.emit("trouble", new HeartsError("cannot_save", `${this.keeper.fault}`));
    this.hasWarned = isUnsaved;
    return state;
  }

  private after(move: Move): Solo {
    try {
      return soloAfter(this.solo, this.bots.bot(this.saved.difficulty, this.saved.bots), move);
    } catch (error) {
      throw error instanceof IllegalMoveError ? new HeartsError(error.rule, error.message) : error;
    }
  }

  /** A match's last move and its result are stored together, before either is shown. */
  private async save(match: SavedMatch): Promise<void> {
    const { id, difficulty, ticket, ending } = match;
    const result = ending &&
      ticket && { id, difficulty, won: ending.won, jws: sign(ticket, match) };
    const isOvertaken = await this.keeper.update((records) => {
      const stored = records.matches[id];
      if (!stored || stored.moves.length >= match.moves.length) return true;
      // Its guest may have signed in since the match began.
      const { owner } = stored;
      records.matches[id] = { ...match, owner };
      if (result) enqueue(records, { ...result, owner });
      return false;
    }, Boolean(result));
    if (!isOvertaken) return;
    this.end("replaced", new HeartsError("replaced", "This match has gone on somewhere else."));
    throw this.ending;
  }

  private present(): State {
    const { match } = this.solo;
    const hasEarned = match.winner === SOUTH && this.saved.ticket;
    const ranking_points = hasEarned ? WIN_POINTS[this.saved.difficulty] : 0;
    const events = this.solo.events.map((event) =>
      event.type === "match_over" ? { ...event, ranking_points } : event,
    );
    const name = this.hearts.user?.username ?? "";
    const players = SEATS.map((seat) => {
      const bot = seat !== SOUTH;
      return { name: bot ? "" : name, bot, connected: true, guest: !bot && !name, away: false };
    });
    const view = viewJson(match, SOUTH);
    // A copy, as if off the wire, so that nothing the caller does to it reaches the match.
    return JSON.parse(JSON.stringify({ type: "state", seq: match.seq, events, view, players }));
  }
}

function parseMove(move: TableMove): Move {
  try {
    return move.type === "play" ? parseCard(move.card) : parseCards(move.cards);
  } catch (error) {
    throw new HeartsError("bad_message", (error as Error).message);
  }
}
