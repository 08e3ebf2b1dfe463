import type { Level } from "../bots/levels";
import type { GameEvent } from "../hearts/events";
import type { PassDirection, Seat } from "../hearts/seats";
import type { ViewJson } from "../hearts/view";

export interface User {
  id: string;
  username: string | null;
  guest: boolean;
}

export interface Tokens {
  access_token: string;
  refresh_token: string;
  expires_in: number;
  user: User;
  recovery_code: string | null;
  guest_joined: boolean;
}

export interface Player {
  name: string;
  bot: boolean;
  connected: boolean;
  guest: boolean;
  away: boolean;
}

export interface MatchInfo {
  id: string;
  difficulty: Level;
  ranked: boolean;
  status: "waiting" | "playing" | "over" | "abandoned";
  seat: Seat;
  code: string | null;
  players: (Player | null)[];
  seed_hash: string;
  humans: number;
  practice: boolean;
  quick: boolean;
  hints: boolean;
  created_at: string;
}

export interface State {
  type: "state";
  seq: number;
  events: GameEvent[];
  view: ViewJson | null;
  players: (Player | null)[];
  table?: {
    host: Seat | null;
    clock: (number | null)[];
    starts_in: number | null;
    rematch: string | null;
  };
}

export const PHRASES = ["hello", "well_played", "oops", "thanks", "hurry", "good_game"] as const;
export type Phrase = (typeof PHRASES)[number];

export interface Hint {
  seq: number;
  cards: string[];
  reason: string;
}

export interface Mark {
  trick: number;
  played: string[];
  better: string[];
  reason: string;
  margin: number;
}

export interface ReviewedHand {
  hand_no: number;
  pass_direction: PassDirection;
  dealt: string[][];
  passed: string[][];
  tricks: { leader: Seat; cards: string[] }[];
  scores: readonly number[];
  marks: Mark[];
}

export interface Review {
  seed: string;
  seat: Seat;
  hands: ReviewedHand[];
}

export interface Entry {
  rank: number;
  username: string;
  points: number;
  wins: number;
  offline_wins: number;
  best: number;
}

export interface Leaderboard {
  entries: Entry[];
  total: number;
  me: Entry | null;
}

export interface Finished {
  match_id: string;
  difficulty: Level;
  source: "online" | "offline";
  ranked: boolean;
  won: boolean;
  left: boolean;
  total: number;
  hands: number;
  ranking_points: number;
  finished_at: string;
}

export interface LevelStatistics {
  played: number;
  won: number;
  best: number | null;
  points_per_hand: number | null;
  queens: number;
  moons: number;
  streak: number;
  best_streak: number;
}

export interface Receipt {
  status: "credited" | "duplicate" | "deferred" | "rejected";
  ranking_points: number;
  code: string | null;
}
