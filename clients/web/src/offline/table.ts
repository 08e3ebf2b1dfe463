import { user } from "../api/session";
import type { Hint, State } from "../api/types";
import { WIN_POINTS } from "../bots/levels";
import type { Bots } from "../bots/versions";
import { hint } from "../coach/advice";
import { at, type Move } from "../hearts/cards";
import { IllegalMoveError } from "../hearts/hand";
import { SEATS, SOUTH } from "../hearts/seats";
import { viewJson, viewOf } from "../hearts/view";
import type { Listener, Table } from "../table/table";
import { forgetMatch, saveMatch } from "./matches";
import { sign } from "./sign";
import { moveJson, replaySolo, type Solo, soloAfter } from "./solo";
import type { SavedMatch } from "./store";
import { countHoldings, upkeep } from "./upkeep";

/** A match played on this device. It yields the same states as the server's socket. */
export class DeviceTable implements Table {
  private solo: Solo;
  private hasWarned = false;

  constructor(
    private saved: SavedMatch,
    private readonly bots: Bots,
    private readonly listener: Listener,
  ) {
    const { id, difficulty, practice, ticket } = saved;
    this.solo = replaySolo(saved.seed, bots.bot(difficulty, saved.bots), saved.moves);
    const hints = practice || difficulty === "easy";
    const kind = practice ? "practice" : ticket ? "ranked" : "unranked";
    listener.terms({ id, difficulty, kind, hints, isOnline: false, seat: SOUTH, code: null });
    listener.connection("open");
    listener.state({ ...this.state(), events: [] }, false);
  }

  move(move: Move): void {
    try {
      const bot = this.bots.bot(this.saved.difficulty, this.saved.bots);
      void this.commit(move, soloAfter(this.solo, bot, move));
    } catch (error) {
      if (!(error instanceof IllegalMoveError)) throw error;
      this.listener.refused(error.rule);
    }
  }

  async hint(): Promise<Hint> {
    return hint(this.bots.coach, viewOf(this.solo.match, SOUTH), this.solo.match.seq);
  }

  leave(): Promise<void> {
    return forgetMatch(this.saved.id);
  }

  say(): void {}

  close(): void {}

  private async commit(move: Move, solo: Solo): Promise<void> {
    const { winner, totals, scores } = solo.match;
    const saved = { ...this.saved, moves: [...this.saved.moves, moveJson(move)] };
    const won = winner === SOUTH;
    if (winner !== null) saved.ending = { won, total: at(totals, SOUTH), hands: scores.length };
    const jws = saved.ending && saved.ticket && sign(saved.ticket, saved);
    const result = jws ? { id: saved.id, jws, difficulty: saved.difficulty, won } : undefined;
    const outcome = await saveMatch(saved, result);
    if (outcome === "overtaken") return this.listener.connection("replaced");
    [this.saved, this.solo] = [saved, solo];
    if (result) {
      await countHoldings();
      void upkeep();
      void navigator.storage?.persist?.().catch(() => {});
    }
    this.listener.state(this.state(), true);
    if (outcome === "unsaved" && !this.hasWarned) this.listener.trouble("cannot_save");
    this.hasWarned = outcome === "unsaved";
  }

  private state(): State {
    const { match } = this.solo;
    const hasEarned = match.winner === SOUTH && this.saved.ticket;
    const ranking_points = hasEarned ? WIN_POINTS[this.saved.difficulty] : 0;
    const events = this.solo.events.map((event) =>
      event.type === "match_over" ? { ...event, ranking_points } : event,
    );
    const name = user.value?.username ?? "";
    const players = SEATS.map((seat) => {
      const bot = seat !== SOUTH;
      return { name: bot ? "" : name, bot, connected: true, guest: !bot && !name, away: false };
    });
    return { type: "state", seq: match.seq, events, view: viewJson(match, SOUTH), players };
  }
}
