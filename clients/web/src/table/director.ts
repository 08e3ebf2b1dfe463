// Turns a table's states, which come at once, into scenes at a pace that a person can follow.
import { type Connection, codeOf, type Phrase, type State, type Table } from "hearts-client";
import type { DeviceTable } from "hearts-client/offline";
import {
  type Card,
  type Cards,
  cardText,
  DECK,
  HAND_SIZE,
  HEARTS,
  heartsBroken,
  inSuit,
  type Move,
  parseCard,
  QUEEN_OF_SPADES,
  type Seat,
  suitOf,
  trickPoints,
  turnOf,
} from "hearts-client/rules";
import { settings } from "../settings";
import { Signal } from "../signal";
import { bookmarkOf, mark } from "./bookmark";
import { claimingCard } from "./claim";
import { type Change, changesOfCompany } from "./company";
import { isBonus } from "./jack";
import { Readiness } from "./readiness";
import { afterCard, afterOwnPass, atFirstLead, cardsSince, type Scene, sceneOf } from "./scene";
import type { Terms } from "./terms";

const TEMPO = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };
const MS = { think: 480, look: 850, sweep: 320, receive: 900 };
const MOST_CARDS_BEHIND = 12;

/** The newest state, and when it came. Names and clocks are never held back. */
export type Latest = State & { at: number };

export interface Show {
  terms: Terms | null;
  connection: Connection;
  latest: Latest | null;
  scene: Scene | null;
  /** What the trick that has just been finished is doing. */
  fullTrick: "lying" | "leaving" | "gone";
  /** Set while a hand's score waits to be dismissed. */
  sheet: Scene | null;
  canMove: boolean;
  isSending: boolean;
  isOver: boolean;
}

export type Happening =
  | { kind: "played" | "queen" | "jack"; seat: Seat; card: Card }
  | { kind: "first_heart"; seat: Seat; card: Card; wasBroken: boolean }
  | { kind: "took"; seat: Seat; points: number }
  | { kind: "received"; cards: Cards }
  | { kind: "said"; seat: Seat; phrase: Phrase }
  | { kind: "refused"; code: string }
  | { kind: "won" | "undone" }
  | Change;

/** To the last choice, or to where a try began. */
type WayBack = "undo" | "restart";

export class Director {
  readonly show = new Signal<Show>({
    terms: null,
    connection: "connecting",
    latest: null,
    scene: null,
    fullTrick: "gone",
    sheet: null,
    canMove: false,
    isSending: false,
    isOver: false,
  });
  readonly happenings = new Signal<Happening | null>(null);
  private readonly backlog: State[] = [];
  private readonly readiness: Readiness;
  private isBusy = false;
  private finishingHand = 0;
  private wasRefused = false;
  private wayBack: WayBack | null = null;
  private dismiss = (): void => {};

  constructor(
    readonly table: Table & Partial<Pick<DeviceTable, WayBack | "canUndo">>,
    readonly bookmark = table.id,
  ) {
    this.readiness = new Readiness(table);
    this.update({ connection: table.connection });
    table.on("connection", (connection) => this.update({ connection }));
    table.on("said", ({ seat, phrase }) => this.happenings.set({ kind: "said", seat, phrase }));
    table.on("trouble", ({ code }) => this.happenings.set({ kind: "refused", code }));
    table.on("state", (state) => {
      const { latest, scene, sheet } = this.show.value;
      this.update({ latest: { ...state, at: performance.now() } });
      for (const change of changesOfCompany(latest, state)) this.happenings.set(change);
      this.readiness.hear(state);
      if (sheet || (scene && scene.handNo !== state.view?.hand_no)) this.readiness.hold();
      if (state.view) this.backlog.push(state);
      this.catchUp();
    });
  }

  setTerms(terms: Terms): void {
    this.update({ terms });
  }

  /** Shows the move at once, and takes it back if it is refused. */
  move(move: Move): void {
    const { scene, canMove } = this.show.value;
    if (!scene || !canMove) return;
    this.wasRefused = false;
    this.update({ canMove: false, isSending: true });
    if (typeof move === "number") this.lay(scene, move);
    else this.update({ scene: afterOwnPass(scene, move) });
    void this.send(move);
  }

  /** For when no points are left, or the rest are the player's: play the hand out, with no waits. */
  finishHand(): void {
    this.finishingHand = this.show.value.scene?.handNo ?? 0;
    this.playUnasked();
  }

  /** Whatever is still being shown of the move is hurried through first. */
  goBack(way: WayBack): void {
    this.wayBack = way;
    this.update({ canMove: false });
    this.catchUp();
  }

  nextHand(): void {
    this.dismiss();
  }

  private async send(move: Move): Promise<void> {
    const { table } = this;
    try {
      await (typeof move === "number"
        ? table.play(cardText(move))
        : table.pass(move.map(cardText)));
    } catch (error) {
      this.happenings.set({ kind: "refused", code: codeOf(error) });
      this.finishingHand = 0;
      this.wasRefused = true;
      if (table.state) this.backlog.push({ ...table.state, events: [] });
    }
    this.update({ isSending: false });
    this.catchUp();
  }

  private catchUp(): void {
    // An older state would put the card that is on its way back into the hand.
    if (!this.isBusy && !this.show.value.isSending) void this.run();
  }

  private async run(): Promise<void> {
    this.isBusy = true;
    for (let state = this.backlog.shift(); state?.view; state = this.backlog.shift()) {
      const [shown, target] = [this.show.value.scene, sceneOf(state.view)];
      const isOutdated = shown && this.backlog.length && !state.events.length;
      if (!isOutdated) await this.reach(target, state);
    }
    if (this.wayBack) await this.takeBack(this.wayBack);
    this.isBusy = false;
    const { scene } = this.show.value;
    this.update({ canMove: Boolean(scene?.legal.length), isOver: scene?.phase === "over" });
    if (scene?.legal.length) this.readiness.release();
    this.playUnasked();
  }

  private async takeBack(way: WayBack): Promise<void> {
    try {
      await this.table[way]?.();
    } catch (error) {
      this.happenings.set({ kind: "refused", code: codeOf(error) });
    }
    this.wayBack = null;
    const view = this.backlog.pop()?.view;
    if (!view) return;
    this.finishingHand = 0;
    mark(this.bookmark, { sheetsRead: view.scores.length, choice: undefined });
    this.update({ scene: sceneOf(view), fullTrick: "gone", isOver: false });
    this.happenings.set({ kind: "undone" });
  }

  private async reach(target: Scene, { events }: State): Promise<void> {
    const shown = this.show.value.scene;
    if (!shown) return this.open(target);
    if (target.scores.length > shown.scores.length) {
      const end = events.findIndex(({ type }) => type === "hand_scored");
      const last = events
        .slice(0, Math.max(0, end))
        .flatMap((event) => (event.type === "played" ? [parseCard(event.card)] : []))
        .filter((card) => !shown.board.played.includes(card));
      if (shown.board.played.length + last.length === DECK.length) await this.deal(last);
      if (target.phase !== "over") await this.showSheet(target);
      else if (target.winner === target.seat) this.happenings.set({ kind: "won" });
    }
    if (target.phase !== "over") {
      const isNewHand = shown.handNo !== target.handNo;
      if (target.phase === "playing" && (isNewHand || shown.phase === "passing")) {
        this.update({ scene: atFirstLead(target), fullTrick: "gone", canMove: false });
        if (target.received.length)
          this.happenings.set({ kind: "received", cards: target.received });
        if (target.board.played.length) await this.pause(MS.receive);
      }
      const cards = cardsSince(this.show.value.scene ?? shown, target);
      if (cards && cards.length <= MOST_CARDS_BEHIND) await this.deal(cards);
    }
    this.update({ scene: target, fullTrick: "gone" });
  }

  /** The first scene, under a score that the player left unread and has not played on from. */
  private async open(scene: Scene): Promise<void> {
    const { sheetsRead = scene.scores.length } = bookmarkOf(this.bookmark);
    this.update({ scene });
    const isUnread = sheetsRead < scene.scores.length && !scene.passed.length;
    if (isUnread && scene.hand.length === HAND_SIZE) await this.showSheet(scene);
    else mark(this.bookmark, { sheetsRead: scene.scores.length });
  }

  private async deal(cards: Cards): Promise<void> {
    if (cards.length) this.update({ canMove: false });
    await this.sweep();
    for (const card of cards) {
      await this.pause(MS.think);
      const { scene } = this.show.value;
      if (scene) this.lay(scene, card);
      await this.sweep();
    }
  }

  private lay(before: Scene, card: Card): void {
    const [scene, seat] = [afterCard(before, card), turnOf(before.board)];
    this.update({ scene, fullTrick: scene.board.trick.cards.length ? "gone" : "lying" });
    this.happenings.set({ kind: "played", seat, card });
    if (card === QUEEN_OF_SPADES) this.happenings.set({ kind: "queen", seat, card });
    if (isBonus(card, scene.board.rules)) this.happenings.set({ kind: "jack", seat, card });
    if (suitOf(card) === HEARTS && !inSuit(before.board.played, HEARTS).length) {
      this.happenings.set({
        kind: "first_heart",
        seat,
        card,
        wasBroken: heartsBroken(before.board),
      });
    }
  }

  private async sweep(): Promise<void> {
    const { scene, fullTrick } = this.show.value;
    if (!scene || fullTrick !== "lying") return;
    await this.pause(MS.look);
    const { trick, played, rules } = scene.board;
    const points = trickPoints(played.slice(-4), rules);
    this.happenings.set({ kind: "took", seat: trick.leader, points });
    this.update({ fullTrick: "leaving" });
    await this.pause(MS.sweep);
    this.update({ fullTrick: "gone" });
  }

  private async showSheet(sheet: Scene): Promise<void> {
    if (this.wayBack) return;
    this.readiness.hold();
    await new Promise<void>((resolve) => {
      this.dismiss = resolve;
      this.update({ sheet, canMove: false });
    });
    mark(this.bookmark, { sheetsRead: sheet.scores.length });
    this.update({ sheet: null });
  }

  private playUnasked(): void {
    const { scene } = this.show.value;
    const [card, another] = scene?.phase === "playing" ? scene.legal : [];
    if (!scene || card === undefined) return;
    // A card that the server fails on would be sent again without end.
    const isForced = another === undefined && settings.value.autoPlay && !this.wasRefused;
    if (scene.handNo === this.finishingHand) this.move(claimingCard(scene) ?? card);
    else if (isForced) this.move(card);
  }

  private async pause(ms: number): Promise<void> {
    const isHurried =
      document.hidden || this.wayBack || this.show.value.scene?.handNo === this.finishingHand;
    // Falling behind other people would eat into the player's own time.
    const wait = (ms * TEMPO[settings.value.speed]) / (1 + this.backlog.length / 2);
    if (wait && !isHurried) await new Promise((resolve) => setTimeout(resolve, wait));
  }

  private update(change: Partial<Show>): void {
    this.show.set({ ...this.show.value, ...change });
  }
}
