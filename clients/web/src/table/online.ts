import { AFTER_LOSS, AFTER_REFUSAL, AFTER_RESTART, Backoff, type Pace } from "../api/backoff";
import { Fault, retryAfterOf } from "../api/http";
import { accessToken, call } from "../api/session";
import type { ClientFrame, Hint, Phrase, ServerFrame, State } from "../api/types";
import { cardText, type Move } from "../hearts/cards";
import { amend, isComplete, knownMatch, leaveMatch, readMatch, remember } from "./known";
import type { Listener, Table } from "./table";

// A dead socket still reads OPEN, so silence is the only sign of one.
const ANSWER_MS = 6000;
const QUIET_MS = 15_000;
const [GOING_AWAY, LOST, RESTARTING, TRY_AGAIN] = [1001, 1006, 1012, 1013];
const [NO_HELLO, NO_SEAT, REPLACED, TOO_FAST] = [4401, 4404, 4409, 4429];
const PACES: Record<number, Pace> = {
  [GOING_AWAY]: AFTER_RESTART,
  [RESTARTING]: AFTER_RESTART,
  [TRY_AGAIN]: AFTER_REFUSAL,
  [TOO_FAST]: AFTER_REFUSAL,
};
const CLOSES_BY_STATUS: Record<number, number> = { 404: NO_SEAT, 429: TOO_FAST, 503: TRY_AGAIN };

// With these the server can tell a hello that was held up from a later one, at any table object.
const PAGE = crypto.getRandomValues(new Uint32Array(4)).join("-");
let socketsOpened = 0;

export class OnlineTable implements Table {
  private socket: WebSocket | null = null;
  private latest: State | null = null;
  private pending: ClientFrame | null = null;
  private timer = 0;
  private moves = 0;
  private readonly backoff = new Backoff();
  private drops = 0;
  private isSeated = false;
  private isClosed = false;

  constructor(
    private readonly id: string,
    private readonly listener: Listener,
  ) {
    addEventListener("online", this.wake);
    document.addEventListener("visibilitychange", this.wake);
    void this.connect(false);
  }

  move(move: Move): void {
    if (!this.latest?.view) return;
    const common = { id: ++this.moves, hand_no: this.latest.view.hand_no };
    this.pending =
      typeof move === "number"
        ? { ...common, type: "play", card: cardText(move), at_seq: this.latest.seq }
        : { ...common, type: "pass", cards: move.map(cardText) };
    // The move may arrive though its answer does not.
    if (knownMatch(this.id)?.hasMoved === false) amend(this.id, { hasMoved: undefined });
    this.ask(this.pending);
  }

  hint(): Promise<Hint> {
    return call("GET /matches/{match_id}/hint", { path: { match_id: this.id } });
  }

  say(phrase: Phrase): void {
    if (this.isSeated) this.send({ type: "say", phrase });
  }

  leave(): Promise<void> {
    return leaveMatch(this.id);
  }

  close(): void {
    this.isClosed = true;
    this.drop();
    removeEventListener("online", this.wake);
    document.removeEventListener("visibilitychange", this.wake);
  }

  private readonly wake = (): void => {
    if (document.hidden) return;
    if (this.isSeated) this.ask({ type: "ping" });
    else void this.connect(false);
  };

  private async connect(renewToken: boolean): Promise<void> {
    this.drop();
    const drops = this.drops;
    try {
      const known = knownMatch(this.id);
      const match = isComplete(known) ? known : remember(await readMatch(this.id));
      this.listener.terms({ ...match, isOnline: true });
      const token = await accessToken(renewToken);
      if (drops === this.drops) this.open(token);
    } catch (error) {
      if (drops !== this.drops) return;
      const status = error instanceof Fault ? error.status : 0;
      this.lose(CLOSES_BY_STATUS[status] ?? LOST, retryAfterOf(error));
    }
  }

  private open(token: string): void {
    const scheme = location.protocol.replace("http", "ws");
    const socket = new WebSocket(`${scheme}//${location.host}/api/v1/matches/${this.id}/ws`);
    const attempt = ++socketsOpened;
    socket.onopen = () => this.send({ type: "hello", token, page: PAGE, attempt });
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.lose(code);
    this.socket = socket;
    this.awaitAnswer();
  }

  private receive(message: ServerFrame): void {
    const isAnswer = this.pending !== null && "id" in message && message.id === this.pending.id;
    if (isAnswer && message.type === "error" && message.code === "storage_unavailable") {
      this.lose(LOST);
      return;
    }
    if (isAnswer) this.pending = null;
    if (!this.pending) this.after(QUIET_MS, () => this.ask({ type: "ping" }));
    if (message.type === "state") {
      this.latest = message;
      this.noteProgress(message);
      if (!this.isSeated) {
        this.isSeated = true;
        this.listener.connection("open");
        // The server takes a move that it already has as a request for a snapshot.
        if (this.pending) this.ask(this.pending);
      }
      if (!this.pending) this.backoff.reset();
      this.listener.state(message, isAnswer);
    } else if (message.type === "error") this.listener.refused(message.code);
    else if (message.type === "said") this.listener.said(message.seat, message.phrase);
  }

  /** For the first screen, which says what leaving costs and why a match has gone. */
  private noteProgress({ view }: State): void {
    const known = knownMatch(this.id);
    if (!view || !known) return;
    const status = view.phase === "over" ? "over" : "playing";
    const hasMoved = view.hand_no > 1 || view.passed.length > 0;
    if (known.status !== status || known.hasMoved !== hasMoved)
      amend(this.id, { status, hasMoved });
    // The time of expiry was the invitation's.
    if (known.status === "waiting") readMatch(this.id).then(remember, () => {});
  }

  private send(frame: ClientFrame): void {
    this.socket?.send(JSON.stringify(frame));
  }

  private ask(frame: ClientFrame): void {
    if (!this.isSeated) return;
    this.send(frame);
    this.awaitAnswer();
  }

  /** Longer after each failure, so that a very slow network gets through in the end. */
  private awaitAnswer(): void {
    this.after(ANSWER_MS * Math.min(4, 1 + this.backoff.failures), () => this.lose(LOST));
  }

  private lose(code: number, retryAfterMs = 0): void {
    if (this.isClosed) return;
    if (code === NO_SEAT || code === REPLACED) {
      this.close();
      this.listener.connection(code === REPLACED ? "replaced" : "gone");
      return;
    }
    this.drop();
    if (code !== NO_HELLO || this.backoff.failures) this.listener.connection("lost");
    const pause = this.backoff.nextPause(PACES[code] ?? AFTER_LOSS, retryAfterMs);
    this.after(pause, () => void this.connect(code === NO_HELLO));
  }

  /** Nothing more is heard from the socket, not even its close. */
  private drop(): void {
    clearTimeout(this.timer);
    this.drops++;
    this.isSeated = false;
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, ms);
  }
}
