import type { Bot, Pricer } from "../bots/bot.js";
import { hint } from "../coach/advice.js";
import {
  type Hearts,
  HeartsError,
  type Hint,
  type Level,
  type Mark,
  type State,
  Table,
  type TableMove,
  WIN_POINTS,
} from "../index.js";
import { type Move, parseCard, parseCards } from "../rules/cards.js";
import { IllegalMoveError } from "../rules/hand.js";
import type { Rules } from "../rules/rules.js";
import { SEATS } from "../rules/seats.js";
import { viewJson, viewOf } from "../rules/view.js";
import { isOver, type MoveJson, ownMoves, replaySolo, type Solo, soloAfter } from "./solo.js";

export interface DeviceTerms {
  difficulty: Level;
  /** `unranked` is a match for which there was no ticket. */
  kind: "ranked" | "practice" | "unranked";
  hints: boolean;
  rules: Rules;
}

/** One hand of a review, played again from a mark. */
export interface Retry {
  handNo: number;
  mark: Mark;
  /** The hand's scores by seat, as it was first played. */
  before: readonly number[];
  /** Its scores this time, once it is over. */
  after: readonly number[] | null;
}

/** A match or a retry as the device has it: where it begins, the person's moves, and their keeping. */
export interface Game {
  id: string;
  difficulty: Level;
  kind: DeviceTerms["kind"];
  retry?: Omit<Retry, "after">;
  start: Solo;
  moves: readonly MoveJson[];
  /** False, with nothing saved, if the game is gone or `mayReplace` refuses the stored moves. */
  save(solo: Solo, mayReplace: (stored: readonly MoveJson[]) => boolean): Promise<boolean>;
  /** Why what was last saved is only in memory, if it is. */
  fault?(): string | null;
  drop(): Promise<unknown>;
}

/** A game played on this device. It yields the same states as the server's socket. */
export class DeviceTable extends Table {
  readonly terms: DeviceTerms;
  private solo: Solo;
  private hasWarned = false;

  constructor(
    private readonly game: Game,
    private readonly bot: Bot,
    private readonly coach: Pricer,
    private readonly hearts: Hearts,
  ) {
    super(game.id);
    const { difficulty, kind, start, moves } = game;
    const hints = kind === "practice" || difficulty === "easy";
    this.terms = { difficulty, kind, hints, rules: { ...start.match.hand.board.rules } };
    this.solo = replaySolo(start, bot, moves);
    this.setConnection("open");
    this.take({ ...this.present(), events: [] });
  }

  /** Null for a match. */
  get retry(): Retry | null {
    const { retry } = this.game;
    return retry ? { ...retry, after: this.solo.match.scores[retry.handNo - 1] ?? null } : null;
  }

  get canUndo(): boolean {
    return Boolean(!this.ending && this.allowsUndo && this.solo.lastChoice);
  }

  /** Goes back to the player's last choice. A card that was forced is no choice. */
  undo(): Promise<State> {
    return this.goBack(() => this.solo.lastChoice);
  }

  /** Goes back to a retry's mark. */
  restart(): Promise<State> {
    const { retry, start } = this.game;
    return this.goBack(() => retry && start);
  }

  async hint(): Promise<Hint> {
    if (!this.terms.hints)
      throw new HeartsError("hints_not_allowed", "Hints are for Easy and practice.");
    if (isOver(this.solo)) throw new HeartsError("no_decision", "The match is over.");
    const { match, seat } = this.solo;
    return hint(this.coach, viewOf(match, seat), match.seq);
  }

  async leave(): Promise<void> {
    this.close();
    await this.game.drop();
  }

  /** Not `async`, whose extra ticks would refuse a move made in answer to the `state` event. */
  protected send(move: TableMove): Promise<State> {
    return this.goTo(this.after(parseMove(move)));
  }

  /** A match that has ended is on the record, and stays as it ended. */
  private get allowsUndo(): boolean {
    return this.game.kind === "practice" && (Boolean(this.game.retry) || !isOver(this.solo));
  }

  private goBack(find: () => Solo | undefined): Promise<State> {
    return this.asOneMove(() => {
      const earlier = find();
      if (!this.allowsUndo)
        throw new HeartsError("undo_not_allowed", "Undo is for a practice match that is not over.");
      if (!earlier) throw new HeartsError("nothing_to_undo", "There is nothing to go back to.");
      return this.goTo({ ...earlier, events: [] });
    });
  }

  private after(move: Move): Solo {
    try {
      return soloAfter(this.solo, this.bot, move);
    } catch (error) {
      throw error instanceof IllegalMoveError ? new HeartsError(error.rule, error.message) : error;
    }
  }

  /** Nothing is shown until it is stored. */
  private async goTo(solo: Solo): Promise<State> {
    const known = ownMoves(this.solo);
    const isKnown = (stored: readonly MoveJson[]): boolean =>
      stored.every((move, place) => `${move}` === `${known[place]}`);
    if (!(await this.game.save(solo, isKnown))) {
      this.end("replaced", new HeartsError("replaced", "This match has gone on somewhere else."));
      throw this.ending;
    }
    this.solo = solo;
    const [state, fault] = [this.present(), this.game.fault?.()];
    this.take(state, !state.events.length);
    if (fault && !this.hasWarned) this.emit("trouble", new HeartsError("cannot_save", fault));
    this.hasWarned = Boolean(fault);
    return state;
  }

  private present(): State {
    const { match, seat } = this.solo;
    const hasEarned = match.winner === seat && this.game.kind === "ranked";
    const ranking_points = hasEarned ? WIN_POINTS[this.game.difficulty] : 0;
    const events = this.solo.events.map((event) =>
      event.type === "match_over" ? { ...event, ranking_points } : event,
    );
    const name = this.hearts.user?.username ?? "";
    const players = SEATS.map((each) => {
      const bot = each !== seat;
      return { name: bot ? "" : name, bot, connected: true, guest: !bot && !name, away: false };
    });
    const view = {
      ...viewJson(match, seat),
      ...(isOver(this.solo) && { phase: "over", turn: null }),
    };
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
