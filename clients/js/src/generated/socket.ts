// Generated from /asyncapi.json by `make types`. Do not edit.

export type Phrase = "good_game" | "hello" | "hurry" | "oops" | "thanks" | "well_played";
export type Animal =
  "bear" | "deer" | "dolphin" | "elephant" | "parrot" | "peacock" | "rabbit" | "tiger";
export type Status = "abandoned" | "over" | "playing" | "waiting";
export type ServerFrame = State | Error | Pong | Said;
export type ClientFrame = Hello | Pass | Play | Ping | Say | Ready;

export interface Hello {
  type: "hello";
  token: string;
  page?: string | null;
  attempt?: number | null;
  id?: unknown;
}
export interface Pass {
  type: "pass";
  hand_no: number;
  cards: string[];
  id?: unknown;
}
export interface Play {
  type: "play";
  hand_no: number;
  card: string;
  at_seq?: number | null;
  id?: unknown;
}
export interface Ping {
  type: "ping";
  id?: unknown;
}
export interface Say {
  type: "say";
  phrase: Phrase;
  id?: unknown;
}
export interface Ready {
  type: "ready";
  in_seconds?: number;
  id?: unknown;
}
export interface State {
  type: "state";
  seq: number;
  events: (Passed | Played | TrickWon | HandScored | MatchOver)[];
  view: ViewJson | null;
  players: (Player | null)[];
  table?: TableState;
  id?: unknown;
}
export interface Passed {
  type: "passed";
  seat: number;
}
export interface Played {
  type: "played";
  seat: number;
  card: string;
}
export interface TrickWon {
  type: "trick_won";
  seat: number;
  points: number;
}
export interface HandScored {
  type: "hand_scored";
  hand_no: number;
  scores: number[];
  moon: number | null;
}
export interface MatchOver {
  type: "match_over";
  winner: number;
  ranking_points: number;
}
export interface ViewJson {
  hand: string[];
  hand_no: number;
  hearts_broken: boolean;
  legal: string[];
  pass_direction: "across" | "left" | "none" | "right";
  passed: string[];
  phase: "over" | "passing" | "playing";
  points: number[];
  received: string[];
  rules?: RulesJson;
  scores: number[][];
  seat: number;
  totals: number[];
  tricks: TrickJson[];
  turn: number | null;
  winner: number | null;
}
export interface RulesJson {
  hands: number | null;
  jack_of_diamonds: boolean;
  moon: "add" | "either" | "subtract";
  passing: "cycle" | "left" | "none";
  points_on_first_trick: boolean;
  queen_breaks_hearts: boolean;
  target: number;
}
export interface TrickJson {
  cards: string[];
  leader: number;
}
export interface Player {
  animal?: Animal;
  away: boolean;
  bot: boolean;
  connected: boolean;
  guest: boolean;
  name: string;
}
export interface TableState {
  status: Status;
  host: number | null;
  clock: (number | null)[];
  starts_in: number | null;
  rematch: string | null;
  stand_ins?: number[];
  seated_at?: (string | null)[];
}
export interface Error {
  type: "error";
  code:
    | "bad_message"
    | "match_over"
    | "wrong_hand"
    | "bad_pass"
    | "not_your_turn"
    | "card_not_held"
    | "must_lead_two_of_clubs"
    | "must_follow_suit"
    | "no_points_on_first_trick"
    | "hearts_not_broken"
    | "storage_unavailable"
    | "internal_error";
  message: string;
  id?: unknown;
}
export interface Pong {
  type: "pong";
  id?: unknown;
}
export interface Said {
  type: "said";
  seat: number;
  phrase: Phrase;
}
