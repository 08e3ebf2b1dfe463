import type { Hint, Kind, Phrase, State } from "../api/types";
import type { Level } from "../bots/levels";
import type { Move } from "../hearts/cards";
import type { Seat } from "../hearts/seats";

export interface Terms {
  id: string;
  isOnline: boolean;
  difficulty: Level;
  /** `unranked` is a match on a device that had no ticket. */
  kind: Kind | "unranked";
  hints: boolean;
  seat: Seat;
  code: string | null;
}

export const isShared = (kind: Terms["kind"]): boolean => kind === "friends" || kind === "quick";

/** `replaced` and `gone` are final. */
export type Connection = "connecting" | "open" | "lost" | "replaced" | "gone";

export interface Listener {
  terms(terms: Terms): void;
  state(state: State, isAnswer: boolean): void;
  refused(code: string): void;
  /** Something that the player should know, though the move was made. */
  trouble(code: string): void;
  said(seat: Seat, phrase: Phrase): void;
  connection(connection: Connection): void;
}

/** All that the screens know of a match, whether a server or this device is playing it. */
export interface Table {
  /** It is answered by one `state` or one `refused`, however long the network takes. */
  move(move: Move): void;
  hint(): Promise<Hint>;
  say(phrase: Phrase): void;
  leave(): Promise<void>;
  close(): void;
}
