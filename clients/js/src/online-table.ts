import { AFTER_LOSS, AFTER_REFUSAL, AFTER_RESTART, Backoff, type Pace } from "./backoff.js";
import { HeartsError, retryAfterOf, statusOf } from "./errors.js";
import type { ClientFrame, Pass, Play, ServerFrame } from "./generated/socket.js";
import { randomKey } from "./http.js";
import type { Session } from "./session.js";
import { type Connection, Table, type TableMove } from "./table.js";
import type { Hint, Phrase, State } from "./types.js";
import { onWaking } from "./waiting.js";

// A dead socket still reads OPEN, so silence is the only sign of one.
const ANSWER_MS = 6000;
const QUIET_MS = 15_000;
const [GOING_AWAY, LOST, TOO_LARGE, RESTARTING, TRY_AGAIN] = [1001, 1006, 1009, 1012, 1013];
const [NO_HELLO, NO_SEAT, REPLACED, TOO_FAST] = [4401, 4404, 4409, 4429];
const PACES: Record<number, Pace> = {
  [GOING_AWAY]: AFTER_RESTART,
  [RESTARTING]: AFTER_RESTART,
  [TRY_AGAIN]: AFTER_REFUSAL,
  [TOO_FAST]: AFTER_REFUSAL,
};
const CLOSES_BY_STATUS: Record<number, number> = { 429: TOO_FAST, 503: TRY_AGAIN };

// With these the server can tell a hello that was held up from a later one, at any table object.
let page: string | undefined;
let socketsOpened = 0;

/** A browser's `WebSocket`, or one like it, such as that of the `ws` package. */
export type SocketClass = new (url: string) => object;

export interface TableOptions {
  /** Stay connected once the match is over, to hear phrases and the offer of a rematch. */
  linger?: boolean;
}

interface Pending {
  frame: Pass | Play;
  resolve(state: State): void;
  reject(error: HeartsError): void;
}

/** A seat at the server, which outlasts lost connections and restarts. */
export class OnlineTable extends Table {
  private socket: WebSocket | null = null;
  private pending: Pending | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private moves = 0;
  private readonly backoff = new Backoff();
  private drops = 0;
  private isSeated = false;
  private isLeaving = false;
  private readonly stops: (() => void)[];

  constructor(
    id: string,
    private readonly session: Session,
    private readonly Socket: SocketClass,
    private readonly options: TableOptions,
  ) {
    super(id);
    let player = session.user;
    this.stops = [
      onWaking(() => (this.isSeated ? this.ask({ type: "ping" }) : this.connect(false))),
      // The hand is not for the next person. Only a guest's seat goes with it into an account.
      session.on("user", (next) => {
        if (player && !(player.guest && next)) this.endSignedOut();
        player = next;
      }),
    ];
    void this.connect(false);
  }

  hint(): Promise<Hint> {
    return this.session.call("GET /matches/{match_id}/hint", { path: { match_id: this.id } });
  }

  override say(phrase: Phrase): void {
    if (this.isSeated) this.write({ type: "say", phrase });
  }

  override ready(in_seconds = 0): void {
    if (this.isSeated) this.write({ type: "ready", in_seconds });
  }

  async leave(): Promise<void> {
    this.isLeaving = true;
    try {
      await this.session.call("DELETE /matches/{match_id}", { path: { match_id: this.id } });
      this.close();
    } finally {
      this.isLeaving = false;
    }
  }

  protected send(move: TableMove, { seq, view }: State): Promise<State> {
    const frame = { ...move, id: ++this.moves, hand_no: view?.hand_no ?? 1 };
    return new Promise((resolve, reject) => {
      this.pending = {
        frame: frame.type === "play" ? { ...frame, at_seq: seq } : frame,
        resolve,
        reject,
      };
      this.ask(this.pending.frame);
    });
  }

  protected override end(connection: Connection, ending: HeartsError): void {
    this.drop();
    for (const stop of this.stops) stop();
    this.refuse(ending);
    super.end(connection, ending);
  }

  private endSignedOut(): void {
    this.end("gone", new HeartsError("not_signed_in", "This table's player is not signed in."));
  }

  private async connect(renewToken: boolean): Promise<void> {
    this.drop();
    const drops = this.drops;
    try {
      const token = await this.session.accessToken(renewToken);
      if (drops !== this.drops) return;
      if (token) this.open(token);
      else this.endSignedOut();
    } catch (error) {
      if (drops === this.drops)
        this.lose(CLOSES_BY_STATUS[statusOf(error)] ?? LOST, retryAfterOf(error));
    }
  }

  private open(token: string): void {
    const address = `ws${this.session.url.slice(4)}/api/v1/matches/${encodeURIComponent(this.id)}/ws`;
    const socket = new this.Socket(address) as WebSocket;
    const attempt = ++socketsOpened;
    page ??= randomKey();
    socket.onopen = () => this.write({ type: "hello", token, page, attempt });
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.lose(code);
    // In Node 20 no close follows a failure to connect, and `ws` throws if nothing listens.
    socket.onerror = () => socket === this.socket && this.lose(LOST);
    this.socket = socket;
    this.awaitAnswer();
  }

  private receive(frame: ServerFrame): void {
    const answered = "id" in frame && frame.id === this.pending?.frame.id ? this.pending : null;
    if (answered && frame.type === "error") {
      if (frame.code === "storage_unavailable") {
        this.lose(LOST);
        return;
      }
      this.refuse(new HeartsError(frame.code, frame.message));
    }
    if (answered) this.pending = null;
    if (!this.pending) this.after(QUIET_MS, () => this.ask({ type: "ping" }));
    if (frame.type === "said") this.emit("said", frame);
    if (frame.type === "state") {
      if (!this.isSeated) {
        this.isSeated = true;
        // The server takes a move that it already has as a request for a snapshot.
        if (this.pending) this.ask(this.pending.frame);
      }
      if (!this.pending) this.backoff.reset();
      answered?.resolve(frame);
      this.setConnection("open");
      this.take(frame);
    }
    // An open socket would keep a script running.
    if (this.view?.phase === "over" && !this.pending && !this.options.linger)
      this.end("closed", new HeartsError("match_over", "The match has ended."));
  }

  private refuse(error: HeartsError): void {
    this.pending?.reject(error);
    this.pending = null;
  }

  private write(frame: ClientFrame): void {
    this.socket?.send(JSON.stringify(frame));
  }

  private ask(frame: ClientFrame): void {
    if (!this.isSeated) return;
    this.write(frame);
    this.awaitAnswer();
  }

  /** Longer after each failure, so that a very slow network gets through in the end. */
  private awaitAnswer(): void {
    this.after(ANSWER_MS * Math.min(4, 1 + this.backoff.failures), () => this.lose(LOST));
  }

  private lose(code: number, retryAfterMs = 0): void {
    if (code === NO_SEAT && this.isLeaving) this.close();
    else if (code === NO_SEAT)
      this.end("gone", new HeartsError("unknown_match", "You have no seat in such a match."));
    else if (code === REPLACED)
      this.end("replaced", new HeartsError("replaced", "This seat was opened somewhere else."));
    if (this.ending) return;
    if (code === TOO_LARGE) this.refuse(new HeartsError("bad_message", "That is no move."));
    this.drop();
    const isTold = code !== NO_HELLO || this.backoff.failures > 0;
    const pause = this.backoff.nextPause(PACES[code] ?? AFTER_LOSS, retryAfterMs);
    this.after(pause, () => void this.connect(code === NO_HELLO));
    if (isTold) this.setConnection("lost");
  }

  /** Nothing more is heard from the socket, not even its close. */
  private drop(): void {
    const { socket } = this;
    clearTimeout(this.timer);
    this.drops++;
    this.isSeated = false;
    this.socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
