// Generated from /openapi.json by `make types`. Do not edit.

export type Animal =
  "elephant" | "tiger" | "rabbit" | "peacock" | "deer" | "dolphin" | "bear" | "parrot";
export type Status = "waiting" | "playing" | "over" | "abandoned";
export type Level = "easy" | "normal" | "expert";
export type Reason =
  | "pass_danger"
  | "pass_void"
  | "pass_high"
  | "pass_plan"
  | "only_card"
  | "shoot_moon"
  | "flush_queen"
  | "lead_low"
  | "lead_to_void"
  | "drop_queen"
  | "duck"
  | "stop_moon"
  | "take_safe"
  | "cannot_duck"
  | "shed_early"
  | "discard_danger"
  | "discard_heart"
  | "discard_void"
  | "discard_high"
  | "best_odds"
  | "match_alive"
  | "end_match"
  | "take_jack"
  | "chase_jack"
  | "keep_jack"
  | "keep_catcher"
  | "try_jack"
  | "guard_jack"
  | "clear_for_jack"
  | "keep_winner"
  | "try_moon"
  | "keep_moon"
  | "keep_strength"
  | "save_hearts"
  | "contest_moon"
  | "keep_stopper"
  | "starve_moon"
  | "guard_moon"
  | "avoid_queen"
  | "hold_queen"
  | "shed_top_spade"
  | "keep_guards"
  | "duck_high"
  | "spend_high"
  | "play_under"
  | "take_cheap"
  | "lead_loser"
  | "lead_no_void"
  | "lead_safer"
  | "lead_while_safe"
  | "lead_fresh"
  | "keep_exit"
  | "shorten_suit"
  | "discard_exposed"
  | "discard_higher"
  | "pass_queen"
  | "pass_more_danger"
  | "keep_guarded"
  | "pass_for_moon"
  | "pass_hearts"
  | "pass_shorter"
  | "pass_exposed"
  | "pass_higher";
export type Kind = "ranked" | "practice" | "friends" | "quick" | "daily";
export type PassDirection = "left" | "right" | "across" | "none";
export type Period = "all" | "month" | "week" | "day";
export type Refusal =
  | "malformed"
  | "unknown_ticket"
  | "not_your_ticket"
  | "bad_signature"
  | "illegal_move"
  | "unfinished"
  | "unknown_bots"
  | "daily_cap";
export type Sort = "points" | "best";
export type Source = "all" | "online";

export interface BotRatings {
  easy: number;
  normal: number;
  expert: number;
}
export interface ChosenRules {
  target?: number;
  hands?: number | null;
  passing?: "cycle" | "left" | "none";
  jack_of_diamonds?: boolean;
  moon?: "add" | "subtract" | "either";
  queen_breaks_hearts?: boolean;
  points_on_first_trick?: boolean;
}
export interface Confirmation {
  password?: string;
  portal_token?: string | null;
}
export interface Credentials {
  username: string;
  password: string;
}
export interface Daily {
  date: string;
  today: string;
  ends_at: string;
  par: number | null;
  players: number;
  entries: DailyEntry[];
  total: number;
  spread: Tally[];
  me: OwnScore | null;
  match: OwnTry | null;
  streak: number;
}
export interface DailyEntry {
  rank: number;
  username: string;
  score: number;
}
export interface Tally {
  score: number;
  players: number;
}
export interface OwnScore {
  rank: number;
  username: string | null;
  score: number;
}
export interface OwnTry {
  id: string;
  status: Status;
  hands: number[] | null;
}
export interface Entry {
  rank: number;
  user_id: string;
  username: string;
  points: number;
  wins: number;
  offline_wins: number;
  best: number;
}
export interface Fate {
  fate: ("joined" | "deleted") | null;
  account: Heir | null;
}
export interface Heir {
  id: string;
  username: string;
}
export interface Feed {
  results: FeedResult[];
  next: string;
}
export interface FeedResult {
  match_id: string;
  difficulty: Level;
  source: "online" | "offline";
  ranked: boolean;
  rated: boolean;
  won: boolean;
  left: boolean;
  total: number;
  hands: number;
  queens: number;
  moons: number;
  ranking_points: number;
  finished_at: string;
  played_at: string | null;
  daily: string | null;
  voided: boolean;
  user_id: string;
  portal_id: string | null;
}
export interface Finished {
  match_id: string;
  difficulty: Level;
  source: "online" | "offline";
  ranked: boolean;
  rated: boolean;
  won: boolean;
  left: boolean;
  total: number;
  hands: number;
  queens: number;
  moons: number;
  ranking_points: number;
  finished_at: string;
  played_at: string | null;
  daily: string | null;
  voided: boolean;
}
export interface GuestJoined {
  guest_joined: boolean;
}
export interface Hint {
  seq: number;
  cards: string[];
  reason: Reason;
  costs: {
    [k: string]: number;
  };
  for_match: boolean;
}
export interface History {
  results: Finished[];
  total: number;
}
export interface Info {
  version: string;
  bots: number;
  levels: Level[];
  bot_ratings: BotRatings;
  provisional_matches: number;
  registration: boolean;
  portal: boolean;
}
export interface Invitation {
  take_seat?: boolean;
  considerate?: boolean;
  code: string;
}
export interface Leaderboard {
  entries: Entry[];
  total: number;
  me: Entry | null;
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
  ranking_points: number;
}
export interface Mark {
  trick: number;
  played: string[];
  better: string[];
  reason: Reason;
  margin: number;
  cost: number;
  for_match: boolean;
}
export interface MatchInfo {
  id: string;
  kind: Kind;
  difficulty: Level;
  ranked: boolean;
  rated: boolean;
  daily: string | null;
  status: Status;
  seat: number;
  code: string | null;
  players: (Player | null)[];
  seed_hash: string;
  seed: string | null;
  ranking_points: number | null;
  humans: number;
  practice: boolean;
  quick: boolean;
  hints: boolean;
  turn_seconds: number;
  rules: MatchRules;
  created_at: string;
  expires_at: string | null;
}
export interface Player {
  name: string;
  bot: boolean;
  connected: boolean;
  guest: boolean;
  away: boolean;
  animal?: Animal;
}
export interface MatchRules {
  target: number;
  hands: number | null;
  passing: "cycle" | "left" | "none";
  jack_of_diamonds: boolean;
  moon: "add" | "subtract" | "either";
  queen_breaks_hearts: boolean;
  points_on_first_trick: boolean;
}
export interface Matches {
  matches: MatchInfo[];
}
export interface NewMatch {
  difficulty: Level;
  humans?: number;
  practice?: boolean;
  turn_seconds?: number;
  rules?: ChosenRules;
}
export interface OperatorUser {
  user_id: string;
  username: string;
  portal_id: string | null;
}
export interface PasswordChange {
  password: string;
  new_password: string;
}
export interface PlayedTrick {
  leader: number;
  cards: string[];
}
export interface PortalSignIn {
  token: string;
}
export interface PricedMatch {
  match_id: string;
  finished_at: string;
  hands: number;
  points_lost: number;
}
export interface Progress {
  matches: PricedMatch[];
  pending: number;
}
export interface Rating {
  rating: number;
  provisional: boolean;
  matches: number;
}
export interface RatingBoard {
  entries: RatingEntry[];
  total: number;
  me: RatingEntry | null;
}
export interface RatingEntry {
  rank: number;
  user_id: string;
  username: string;
  rating: number;
  matches: number;
}
export interface RatingChange {
  match_id: string;
  finished_at: string;
  place: number;
  rating: number;
  change: number;
}
export interface RatingHistory {
  changes: RatingChange[];
  total: number;
}
export interface Ready {
  status?: "ok";
}
export interface Receipt {
  status: "credited" | "duplicate" | "deferred" | "rejected";
  ranking_points: number;
  code: Refusal | null;
  detail: string | null;
  match_id: string | null;
}
export interface Receipts {
  results: Receipt[];
}
export interface Recovery {
  username: string;
  recovery_code: string;
  password: string;
}
export interface RecoveryCode {
  recovery_code: string;
}
export interface Refresh {
  refresh_token?: string | null;
}
export interface Registration {
  username: string;
  password: string;
}
export interface Review {
  seed: string;
  seat: number;
  rules: MatchRules;
  points_lost: number;
  hands: ReviewedHand[];
}
export interface ReviewedHand {
  hand_no: number;
  pass_direction: PassDirection;
  dealt: string[][];
  passed: string[][];
  tricks: PlayedTrick[];
  scores: number[];
  totals: number[];
  points_lost: number;
  marks: Mark[];
}
export interface Seating {
  take_seat?: boolean;
  considerate?: boolean;
}
export interface Share {
  token: string;
  url: string;
}
export interface SharedMatch {
  seed: string;
  seat: number;
  rules: MatchRules;
  points_lost: number;
  hands: ReviewedHand[];
  kind: Kind;
  difficulty: Level;
  players: Player[];
}
export interface Statistics {
  easy: LevelStatistics;
  normal: LevelStatistics;
  expert: LevelStatistics;
}
export interface Ticket {
  id: string;
  seed: string;
  key: string;
  count: number;
}
export interface Tokens {
  access_token: string;
  token_type: "bearer";
  expires_in: number;
  refresh_token: string;
  user: User;
  recovery_code: string | null;
  guest_joined: boolean;
}
export interface User {
  id: string;
  username: string | null;
  guest: boolean;
  portal_id: string | null;
}
export interface Upload {
  results: unknown[];
}
export interface WaitingGuest {
  refresh_token: string;
}
export interface Problem {
  type?: string;
  title: string;
  status: number;
  code:
    | "not_signed_in"
    | "bad_credentials"
    | "bad_refresh_token"
    | "bad_recovery_code"
    | "bad_portal_token"
    | "registration_closed"
    | "banned"
    | "no_password"
    | "wrong_password"
    | "bad_origin"
    | "sign_in_required"
    | "not_host"
    | "hints_not_allowed"
    | "not_found"
    | "unknown_match"
    | "unknown_code"
    | "unknown_replay"
    | "method_not_allowed"
    | "request_timeout"
    | "username_taken"
    | "table_full"
    | "no_decision"
    | "match_not_over"
    | "no_rematch"
    | "too_large"
    | "invalid_request"
    | "key_reused"
    | "bad_username"
    | "bad_password"
    | "rate_limited"
    | "too_many_matches"
    | "daily_match_limit"
    | "daily_ticket_limit"
    | "headers_too_large"
    | "internal_error"
    | "storage_unavailable"
    | "server_busy"
    | "portal_unavailable";
  detail: string;
  reason?: string | null;
}
export interface Routes {
  "POST /matches": {
    input: {
      header?: {
        "Idempotency-Key"?: string | null;
      };
      body: NewMatch;
    };
    answer: MatchInfo;
  };
  "GET /matches": {
    input: {
      query?: {
        status?: Status | null;
        limit?: number;
        offset?: number;
      };
    };
    answer: Matches;
  };
  "POST /matches/join": {
    input: {
      body: Invitation;
    };
    answer: MatchInfo;
  };
  "POST /matches/quick": {
    input: {
      header?: {
        "Idempotency-Key"?: string | null;
      };
    };
    answer: MatchInfo;
  };
  "GET /matches/{match_id}": {
    input: {
      path: {
        match_id: string;
      };
    };
    answer: MatchInfo;
  };
  "DELETE /matches/{match_id}": {
    input: {
      path: {
        match_id: string;
      };
    };
    answer: null;
  };
  "DELETE /matches/{match_id}/seats/{seat}": {
    input: {
      path: {
        match_id: string;
        seat: number;
      };
      header?: {
        "Idempotency-Key"?: string | null;
      };
    };
    answer: null;
  };
  "POST /matches/{match_id}/start": {
    input: {
      path: {
        match_id: string;
      };
    };
    answer: MatchInfo;
  };
  "POST /matches/{match_id}/rematch": {
    input: {
      path: {
        match_id: string;
      };
      body?: Seating | null;
    };
    answer: MatchInfo;
  };
  "POST /auth/guest": {
    input: {};
    answer: Tokens;
  };
  "POST /auth/register": {
    input: {
      header?: {
        "Idempotency-Key"?: string | null;
      };
      body: Registration;
    };
    answer: Tokens;
  };
  "POST /auth/login": {
    input: {
      body: Credentials;
    };
    answer: Tokens;
  };
  "POST /auth/portal": {
    input: {
      body: PortalSignIn;
    };
    answer: Tokens;
  };
  "POST /auth/recover": {
    input: {
      body: Recovery;
    };
    answer: Tokens;
  };
  "POST /auth/refresh": {
    input: {
      body: Refresh;
    };
    answer: Tokens;
  };
  "POST /auth/logout": {
    input: {
      body: Refresh;
    };
    answer: null;
  };
  "GET /me": {
    input: {};
    answer: User;
  };
  "GET /users/{user_id}/fate": {
    input: {
      path: {
        user_id: string;
      };
    };
    answer: Fate;
  };
  "POST /me/guests": {
    input: {
      body: WaitingGuest;
    };
    answer: GuestJoined;
  };
  "POST /me/password": {
    input: {
      body: PasswordChange;
    };
    answer: null;
  };
  "POST /me/recovery-code": {
    input: {
      header?: {
        "Idempotency-Key"?: string | null;
      };
      body: Confirmation;
    };
    answer: RecoveryCode;
  };
  "POST /me/delete": {
    input: {
      body: Confirmation;
    };
    answer: null;
  };
  "GET /leaderboard": {
    input: {
      query?: {
        limit?: number;
        offset?: number;
        around?: "me" | null;
        difficulty?: Level | null;
        period?: "all" | "month" | "week" | "day";
        date?: string | null;
        sort?: "points" | "best";
        source?: "all" | "online";
      };
    };
    answer: Leaderboard;
  };
  "GET /ratings": {
    input: {
      query?: {
        limit?: number;
        offset?: number;
        around?: "me" | null;
      };
    };
    answer: RatingBoard;
  };
  "GET /me/rating": {
    input: {};
    answer: Rating;
  };
  "GET /me/rating/history": {
    input: {
      query?: {
        limit?: number;
        offset?: number;
      };
    };
    answer: RatingHistory;
  };
  "GET /me/history": {
    input: {
      query?: {
        difficulty?: Level | null;
        limit?: number;
        offset?: number;
      };
    };
    answer: History;
  };
  "GET /me/stats": {
    input: {};
    answer: Statistics;
  };
  "POST /sync/tickets": {
    input: {
      header?: {
        "Idempotency-Key"?: string | null;
      };
    };
    answer: Ticket;
  };
  "POST /sync/spares": {
    input: {
      header?: {
        "Idempotency-Key"?: string | null;
      };
    };
    answer: Ticket;
  };
  "POST /sync/results": {
    input: {
      body: Upload;
    };
    answer: Receipts;
  };
  "GET /matches/{match_id}/hint": {
    input: {
      path: {
        match_id: string;
      };
    };
    answer: Hint;
  };
  "GET /matches/{match_id}/review": {
    input: {
      path: {
        match_id: string;
      };
    };
    answer: Review;
  };
  "GET /me/progress": {
    input: {};
    answer: Progress;
  };
  "POST /daily": {
    input: {};
    answer: MatchInfo;
  };
  "GET /daily": {
    input: {
      query?: {
        limit?: number;
        offset?: number;
        around?: "me" | null;
        date?: string | null;
      };
    };
    answer: Daily;
  };
  "POST /matches/{match_id}/share": {
    input: {
      path: {
        match_id: string;
      };
    };
    answer: Share;
  };
  "DELETE /matches/{match_id}/share": {
    input: {
      path: {
        match_id: string;
      };
    };
    answer: null;
  };
  "GET /replays/{token}": {
    input: {
      path: {
        token: string;
      };
    };
    answer: SharedMatch;
  };
  "GET /operator/results": {
    input: {
      query?: {
        after?: string;
        limit?: number;
      };
    };
    answer: Feed;
  };
  "GET /operator/users/{user_id}": {
    input: {
      path: {
        user_id: string;
      };
    };
    answer: OperatorUser;
  };
  "GET /info": {
    input: {};
    answer: Info;
  };
}
