// The wire as the page uses it. Every shape comes from the server's two documents.
import type * as rest from "./generated/rest";
import type * as socket from "./generated/socket";

export type {
  Entry,
  Finished,
  History,
  Kind,
  Leaderboard,
  MatchInfo,
  NewMatch,
  Reason,
  Refresh,
  Statistics,
  Tokens,
  User,
} from "./generated/rest";
export type { ClientFrame, Phrase, Player, ServerFrame } from "./generated/socket";

/** For what the device makes too, out of values that are read-only. */
type Shared<T> = unknown extends T ? T : { readonly [K in keyof T]: Shared<T[K]> };

export type State = Shared<socket.State>;
export type ViewJson = Shared<socket.ViewJson>;
export type Hint = Shared<rest.Hint>;
export type Mark = Shared<rest.Mark>;
export type Review = Shared<rest.Review>;
export type ReviewedHand = Shared<rest.ReviewedHand>;
