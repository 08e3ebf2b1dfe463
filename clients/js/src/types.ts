// Every shape on the wire comes from the server's two documents.
import type * as rest from "./generated/rest.js";
import type * as socket from "./generated/socket.js";

export type {
  ChosenRules,
  Daily,
  DailyEntry,
  Entry,
  Finished,
  History,
  Info,
  Kind,
  Leaderboard,
  Level,
  MatchInfo,
  NewMatch,
  Progress,
  Rating,
  RatingBoard,
  RatingChange,
  RatingEntry,
  RatingHistory,
  Reason,
  Share,
  Statistics,
  Tally,
  User,
} from "./generated/rest.js";
export type { Phrase, Player } from "./generated/socket.js";

/** For what the device makes too, out of values that are read-only. */
type Shared<T> = unknown extends T ? T : { readonly [K in keyof T]: Shared<T[K]> };

export type State = socket.State;
export type View = socket.ViewJson;
export type GameEvent = State["events"][number];
export type Hint = Shared<rest.Hint>;
export type Mark = Shared<rest.Mark>;
export type Review = Shared<rest.Review>;
export type SharedMatch = Shared<rest.SharedMatch>;
export type ReviewedHand = Shared<rest.ReviewedHand>;

/** A route's method and its path under `/api/v1`, such as `"GET /me"`. */
export type Endpoint = keyof rest.Routes;
export type Input<E extends Endpoint> = rest.Routes[E]["input"];
export type Answer<E extends Endpoint> = rest.Routes[E]["answer"];
