import type { Seat } from "./seats.js";

export type GameEvent =
  | { type: "passed"; seat: Seat }
  | { type: "played"; seat: Seat; card: string }
  | { type: "trick_won"; seat: Seat; points: number }
  | { type: "hand_scored"; hand_no: number; scores: readonly number[]; moon: Seat | null }
  | { type: "match_over"; winner: Seat };
