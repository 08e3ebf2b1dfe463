import { HeartsError } from "./errors.js";
import type { Seating } from "./generated/rest.js";
import { PATIENCE_MS, randomKey } from "./http.js";
import { lazily } from "./lazy.js";
import type { Offline, OfflineOptions } from "./offline/index.js";
import { OnlineTable, type SocketClass, type TableOptions } from "./online-table.js";
import { Session, type SessionOptions } from "./session.js";
import type { Table } from "./table.js";
import type {
  Daily,
  Endpoint,
  Hint,
  History,
  Info,
  Input,
  Leaderboard,
  Level,
  MatchInfo,
  NewMatch,
  Progress,
  Rating,
  RatingBoard,
  RatingHistory,
  Review,
  Share,
  SharedMatch,
  Statistics,
  User,
} from "./types.js";
import { within } from "./waiting.js";

export interface HeartsOptions extends SessionOptions, OfflineOptions {
  /** For Node 20, which has none of its own. */
  WebSocket?: SocketClass;
}

type Query<E extends Endpoint> = Input<E> extends { query?: infer Q } ? Q : never;

const inMatch = (match_id: string): { path: { match_id: string } } => ({ path: { match_id } });

/** One player's client for one server. */
export class Hearts extends Session {
  private readonly Socket: SocketClass | undefined;
  private readonly loadOffline: () => Promise<Offline>;

  /** `url` is the server's address, with its base path if it has one. */
  constructor(url: string | URL, options: HeartsOptions = {}) {
    super(url, options);
    this.Socket = options.WebSocket;
    this.loadOffline = lazily(
      () => import("./offline/index.js"),
      ({ Offline }) => new Offline(this, options),
    );
  }

  /** Takes the seat. Moves may be made at once, and wait for the connection. */
  table(matchId: string, options: TableOptions = {}): Table {
    const Socket = this.Socket ?? globalThis.WebSocket;
    if (!Socket) {
      const advice = "Pass a WebSocket, such as that of `ws`: new Hearts(url, { WebSocket }).";
      throw new HeartsError("no_websocket", advice);
    }
    if (typeof matchId !== "string" || !matchId)
      throw new HeartsError("unknown_match", "A table is opened by its match's id.");
    return new OnlineTable(matchId, this, Socket, options);
  }

  /** Loads the rules and the bots, and gets a ticket for ranked matches if the server gives one. */
  async offline(): Promise<Offline> {
    const offline = await this.loadOffline();
    // A ticket that comes later is still kept.
    await Promise.all([offline.load(), within(PATIENCE_MS, offline.stock()).catch(() => {})]);
    return offline;
  }

  createMatch(difficulty: Level, terms: Omit<NewMatch, "difficulty"> = {}): Promise<MatchInfo> {
    return this.call("POST /matches", { body: { ...terms, difficulty } });
  }

  join(code: string, seating: Seating = {}): Promise<MatchInfo> {
    return this.call("POST /matches/join", { body: { ...seating, code } });
  }

  quickMatch(): Promise<MatchInfo> {
    return this.call("POST /matches/quick");
  }

  /** The player's one try at today's deal. Asked again, it gives the same match. */
  beginDaily(): Promise<MatchInfo> {
    return this.call("POST /daily");
  }

  /** For the host of a waiting table. Bots fill the open seats. */
  start(matchId: string): Promise<MatchInfo> {
    return this.call("POST /matches/{match_id}/start", inMatch(matchId));
  }

  /** For the host of a waiting table. */
  async freeSeat(match_id: string, seat: number): Promise<void> {
    // Otherwise a retry could unseat whoever has sat down since.
    const header = { "Idempotency-Key": randomKey() };
    await this.call("DELETE /matches/{match_id}/seats/{seat}", {
      path: { match_id, seat },
      header,
    });
  }

  rematch(matchId: string, body: Seating = {}): Promise<MatchInfo> {
    return this.call("POST /matches/{match_id}/rematch", { ...inMatch(matchId), body });
  }

  async leave(matchId: string): Promise<void> {
    await this.call("DELETE /matches/{match_id}", inMatch(matchId));
  }

  match(matchId: string): Promise<MatchInfo> {
    return this.call("GET /matches/{match_id}", inMatch(matchId));
  }

  async matches(query?: Query<"GET /matches">): Promise<MatchInfo[]> {
    return (await this.call("GET /matches", { query })).matches;
  }

  hint(matchId: string): Promise<Hint> {
    return this.call("GET /matches/{match_id}/hint", inMatch(matchId));
  }

  review(matchId: string): Promise<Review> {
    return this.call("GET /matches/{match_id}/review", inMatch(matchId));
  }

  /** A link to a finished match, which stays the same until it is taken back. */
  share(matchId: string): Promise<Share> {
    return this.call("POST /matches/{match_id}/share", inMatch(matchId));
  }

  async unshare(matchId: string): Promise<void> {
    await this.call("DELETE /matches/{match_id}/share", inMatch(matchId));
  }

  /** It is asked as nobody, so watching makes no guest. */
  replay(token: string): Promise<SharedMatch> {
    return this.http.request("GET /replays/{token}", { path: { token } });
  }

  daily(query?: Query<"GET /daily">): Promise<Daily> {
    return this.call("GET /daily", { query });
  }

  leaderboard(query?: Query<"GET /leaderboard">): Promise<Leaderboard> {
    return this.call("GET /leaderboard", { query });
  }

  ratings(query?: Query<"GET /ratings">): Promise<RatingBoard> {
    return this.call("GET /ratings", { query });
  }

  rating(): Promise<Rating> {
    return this.call("GET /me/rating");
  }

  ratingHistory(query?: Query<"GET /me/rating/history">): Promise<RatingHistory> {
    return this.call("GET /me/rating/history", { query });
  }

  history(query?: Query<"GET /me/history">): Promise<History> {
    return this.call("GET /me/history", { query });
  }

  stats(): Promise<Statistics> {
    return this.call("GET /me/stats");
  }

  /** Each call prices a few matches, so ask again while `pending` is over 0. */
  progress(): Promise<Progress> {
    return this.call("GET /me/progress");
  }

  me(): Promise<User> {
    return this.call("GET /me");
  }

  info(): Promise<Info> {
    return this.call("GET /info");
  }

  /** Every other device is signed out. */
  async changePassword(password: string, new_password: string): Promise<void> {
    await this.call("POST /me/password", { body: { password, new_password } });
  }

  /** The old one ends. */
  async newRecoveryCode(password: string): Promise<string> {
    return (await this.call("POST /me/recovery-code", { body: { password } })).recovery_code;
  }
}
