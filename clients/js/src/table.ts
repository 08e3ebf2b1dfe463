import { Emitter, type Listener } from "./emitter.js";
import { HeartsError } from "./errors.js";
import type { Said } from "./generated/socket.js";
import type { GameEvent, Hint, Phrase, State, View } from "./types.js";

/** The last three are final: another tab or device has the seat, there is no seat, or it was closed. */
export type Connection = "connecting" | "open" | "lost" | "replaced" | "gone" | "closed";

export type TableEvents = { [E in GameEvent as E["type"]]: E } & {
  /** It follows the events that it holds. A new listener is given the latest at once. */
  state: State;
  /** A table on the device has gone back. It comes before the `state`, whose `seq` is lower. */
  undone: State;
  said: Said;
  connection: Connection;
  /** Something that the player should know, though the move was made. */
  trouble: HeartsError;
};

export type TableMove = { type: "pass"; cards: string[] } | { type: "play"; card: string };

/** A seat at a match, whether a server or this device is playing it. */
export abstract class Table extends Emitter<TableEvents> {
  /** The latest. Null until the first has come. */
  state: State | null = null;
  connection: Connection = "connecting";
  /** Why no more moves can be made here. */
  protected ending: HeartsError | null = null;
  private isMoving = false;
  /** The state of the decision that the caller was last given, until it is answered. */
  private asked: State | null = null;
  private waiters: (() => void)[] = [];

  constructor(readonly id: string) {
    super();
  }

  /** Null until the match has started. */
  get view(): View | null {
    return this.state?.view ?? null;
  }

  override on<K extends keyof TableEvents>(
    name: K,
    listener: Listener<TableEvents[K]>,
  ): () => void {
    const stop = super.on(name, listener);
    if (name === "state" && this.state)
      (listener as Listener<State>)({ ...this.state, events: [] });
    return stop;
  }

  /** Waits until this seat has a move to make. Null once the match is over, or after `close`. */
  async nextDecision(): Promise<View | null> {
    for (; ; await this.news()) {
      if (this.view?.phase === "over" || this.connection === "closed") return null;
      if (this.ending) throw this.ending;
      if (this.view?.legal.length && !this.isMoving) {
        this.asked = this.state;
        return this.view;
      }
    }
  }

  pass(cards: readonly string[]): Promise<State> {
    return this.move({ type: "pass", cards: cards as string[] });
  }

  /** A move is answered or refused exactly once, however long the network takes. */
  play(card: string): Promise<State> {
    return this.move({ type: "play", card });
  }

  /** What the Expert would do, in a match that allows hints. */
  abstract hint(): Promise<Hint>;

  /** To the other people at the table, if there are any. */
  say(_phrase: Phrase): void {}

  /** Starts this seat's clock afresh, now or so soon, for a client that shows moves at its own pace. */
  ready(_inSeconds = 0): void {}

  /** Gives up the seat for good. */
  abstract leave(): Promise<void>;

  /** The match stays as it is, and can be opened again. */
  close(): void {
    this.end("closed", new HeartsError("closed", "This table has been closed."));
  }

  /** Gives the state that answers the move, which was chosen in `decision`. */
  protected abstract send(move: TableMove, decision: State): Promise<State>;

  protected take(state: State, isUndone = false): void {
    this.state = state;
    if (isUndone) this.emit("undone", state);
    for (const event of state.events) this.emit(event.type, event);
    this.emit("state", state);
    this.wakeWaiters();
  }

  protected setConnection(connection: Connection): void {
    if (connection === this.connection) return;
    this.connection = connection;
    this.emit("connection", connection);
  }

  protected end(connection: Connection, ending: HeartsError): void {
    if (this.ending) return;
    this.ending = ending;
    this.setConnection(connection);
    this.wakeWaiters();
  }

  /** Runs `change`, and refuses any other until it is done. */
  protected async asOneMove(change: (decision: State) => Promise<State>): Promise<State> {
    if (this.isMoving) throw new HeartsError("not_your_turn", "A move is already on its way.");
    this.isMoving = true;
    try {
      while (!this.state && !this.ending) await this.news();
      if (!this.state || this.ending) throw this.ending;
      // Not the latest state, or a card chosen after the clock ran out would land in a later trick.
      return await change(this.asked ?? this.state);
    } finally {
      if (this.asked?.seq !== this.state?.seq) this.asked = null;
      this.isMoving = false;
      this.wakeWaiters();
    }
  }

  private move(move: TableMove): Promise<State> {
    return this.asOneMove((decision) => this.send(move, decision));
  }

  private news(): Promise<void> {
    return new Promise((resolve) => this.waiters.push(resolve));
  }

  private wakeWaiters(): void {
    for (const wake of this.waiters.splice(0)) wake();
  }
}
