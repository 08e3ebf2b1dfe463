// Who is playing, and the tokens that say so.
import { Emitter } from "./emitter.js";
import { codeOf, HeartsError, isOutage, statusOf } from "./errors.js";
import type { Fate, Refresh, Tokens } from "./generated/rest.js";
import { Http, serverUrl } from "./http.js";
import { Owners } from "./owners.js";
import { type KeyValueStorage, Remembered } from "./remembered.js";
import { Turns } from "./turns.js";
import type { Answer, Endpoint, Input, User } from "./types.js";
import { isBrowser } from "./waiting.js";

export interface SessionOptions {
  /** Keeps the sign-in. The default is `localStorage` in a browser, and null keeps it in memory. */
  storage?: KeyValueStorage | null;
  /** Become a guest whenever a call finds nobody signed in. */
  autoGuest?: boolean;
  /** How many times a request that gets no answer is sent again. The default is 2. */
  retries?: number;
}

export interface SessionEvents {
  /** Another player, or none, is now signed in. It may have happened in another tab. */
  user: User | null;
  /** The account whose sign-in was ended elsewhere or ran out, and null once that is settled. */
  lapsed: User | null;
  /** The same account has another name, as its sign-in was renewed. */
  renamed: User;
  /** What the visitor had on this device is now the account's. */
  joined: { visitor: User; account: User };
  /** This account has been deleted, here or elsewhere. */
  deleted: User;
  /** Whether the last request was answered. `navigator.onLine` is true on a dead network. */
  reachable: boolean;
}

export interface SignedIn extends User {
  /** After registering or recovering. It is the only way to reset the password. */
  recovery_code: string | null;
  /** The guest could not be taken in today, and keeps its wins for this account. */
  guest_kept: boolean;
}

/** A route that needs nothing may be called with nothing. */
type Given<E extends Endpoint> = object extends Input<E> ? [input?: Input<E>] : [input: Input<E>];

type SignIn = `POST /auth/${"register" | "login" | "recover" | "portal"}`;

const ASK_EVERY_MS = 5 * 60_000;

export class Session extends Emitter<SessionEvents> {
  readonly url: string;
  /** Begins the name of all that is stored, so that two servers' players never mix. */
  readonly storageName: string;
  /** Known at once from storage, with no network. */
  user: User | null;
  /** Whether `user`'s sign-in has ended. It plays on offline, and nobody else takes its place. */
  isLapsed = false;
  isReachable = true;
  readonly owners: Owners;

  protected readonly http: Http;
  /** One change of tokens at a time, in all tabs. Otherwise two new tabs would become two guests. */
  private readonly turns: Turns;
  private readonly mayUseCookie: boolean;
  private readonly knownUser: Remembered<User>;
  /** The id of the account whose sign-in has ended. */
  private readonly lapse: Remembered<string>;
  /** It is all that a guest has, and signing in replaces the cookie. */
  private readonly guestToken: Remembered<string>;
  /** Only where the server's HttpOnly cookie does not reach, such as on another site. */
  private readonly accountToken: Remembered<string>;
  /** A token still to be revoked, or true for the cookie's: signing out needs no network. */
  private readonly owedLogout: Remembered<string | true>;
  private readonly askedUntil = new Map<string, number>();
  private access: string | undefined;
  private renewal: Promise<string | undefined> | undefined;
  /** The guest of a sign-in that got no answer. Only with it can the same call be repeated. */
  private unanswered: string | undefined;

  constructor(
    url: string | URL,
    private readonly options: SessionOptions = {},
  ) {
    super();
    this.url = serverUrl(url);
    const ownOrigin = isBrowser() ? location.origin : "";
    const isSharedByTabs = isBrowser() && options.storage === undefined;
    this.storageName = this.url === ownOrigin ? "hearts" : `hearts@${this.url}`;
    this.mayUseCookie = isSharedByTabs && new URL(this.url).origin === ownOrigin;
    this.turns = new Turns(isSharedByTabs ? `${this.storageName}.session` : undefined);
    const credentials = this.mayUseCookie ? "same-origin" : "omit";
    this.http = new Http(this.url, options.retries ?? 2, credentials, (isReachable) => {
      if (isReachable === this.isReachable) return;
      this.isReachable = isReachable;
      this.emit("reachable", isReachable);
    });
    this.knownUser = this.remembered("user");
    this.guestToken = this.remembered("guest");
    this.accountToken = this.remembered("account");
    this.owedLogout = this.remembered("logout");
    this.lapse = this.remembered("lapsed");
    this.owners = new Owners(
      this.remembered("visit"),
      this.remembered("fates"),
      this.remembered("kept"),
    );
    this.user = this.knownUser.get();
    if (this.user?.username) this.handOver(this.user);
    this.become(this.user);
    // A page that Back brings out of the browser's cache has missed the news.
    for (const news of isSharedByTabs ? ["storage", "pageshow"] : [])
      addEventListener(news, () => this.followOtherTabs());
  }

  /** Whose a thing is that is stored now: the account's, or else the visitor's. */
  get owner(): User {
    return this.user?.username ? this.user : this.owners.visitor;
  }

  /** A small value of the caller's own, kept beside the sign-in. */
  remembered<T>(name: string): Remembered<T> {
    const { storage } = this.options;
    return new Remembered(`${this.storageName}.${name}`, () =>
      storage === undefined && isBrowser() ? localStorage : (storage ?? null),
    );
  }

  /** Plays as this device's guest, who is made if there is none. It signs an account out. */
  async guest(): Promise<User> {
    while (!this.user?.guest)
      await (this.user ? this.logout() : this.turns.take(() => this.renew(true)));
    return this.user;
  }

  /** A guest's matches and wins go with it into the account, as at every kind of sign-in. */
  register(username: string, password: string): Promise<SignedIn> {
    return this.signIn("POST /auth/register", { body: { username, password } });
  }

  login(username: string, password: string): Promise<SignedIn> {
    return this.signIn("POST /auth/login", { body: { username, password } });
  }

  /** Sets a new password, and gives the next recovery code. */
  recover(username: string, recovery_code: string, password: string): Promise<SignedIn> {
    return this.signIn("POST /auth/recover", { body: { username, recovery_code, password } });
  }

  /** With a token that the portal's backend or its OpenID provider has made. */
  portal(token: string): Promise<SignedIn> {
    return this.signIn("POST /auth/portal", { body: { token } });
  }

  /** It takes effect at once. With no network, the server is told before the next sign-in. */
  async logout(): Promise<void> {
    this.forgetUser();
    await this.turns.take(() => this.finishLogout()).catch(() => {});
  }

  /** Erases the account for good. `proof` is its password, or for a portal's account a token. */
  async deleteAccount(proof: string): Promise<void> {
    const account = this.user;
    const body = account?.portal_id ? { portal_token: proof } : { password: proof };
    await this.call("POST /me/delete", { body });
    if (account) this.erase(account);
    await this.turns.take(() => this.finishLogout()).catch(() => {});
  }

  /** Erases what this device has of any of these accounts that was deleted elsewhere. */
  async forgetDeleted(accounts: User[]): Promise<void> {
    for (const account of accounts) {
      const { id } = account;
      if ((this.askedUntil.get(id) ?? 0) > performance.now()) continue;
      if (id === this.user?.id && !this.isLapsed) continue;
      if ((await this.fateOf(account))?.fate === "deleted") this.erase(account);
      this.askedUntil.set(id, performance.now() + ASK_EVERY_MS);
    }
  }

  /** Takes in the guests that this account had no room for on the day that it signed in. */
  async takeInGuests(): Promise<void> {
    const account = this.user;
    for (const refresh_token of account ? this.owners.guestsOf(account) : []) {
      if (this.user?.id !== account?.id) return;
      try {
        const { guest_joined } = await this.call("POST /me/guests", { body: { refresh_token } });
        if (!guest_joined) return;
      } catch (error) {
        if (codeOf(error) !== "bad_refresh_token") throw error;
      }
      this.owners.dropGuests(refresh_token);
    }
  }

  /** Undefined if nobody is signed in, or the sign-in has lapsed. */
  async accessToken(renew = false): Promise<string | undefined> {
    if (this.access && !renew) return this.access;
    this.renewal ??= this.turns
      .take(async () => (this.access && !renew ? this.access : this.renew()))
      .finally(() => {
        this.renewal = undefined;
      });
    return this.renewal;
  }

  /** Any route, as the current player. A phone's clock may be wrong, so only a 401 renews a token. */
  async call<E extends Endpoint>(endpoint: E, ...given: Given<E>): Promise<Answer<E>> {
    const [input = {} as Input<E>] = given;
    const account = this.user?.username && this.user.id;
    const send = async (renew: boolean): Promise<Answer<E>> => {
      const token = await this.accessToken(renew);
      if (account && account !== this.user?.id && !endpoint.startsWith("GET"))
        throw new HeartsError("not_signed_in", "This sign-in has ended.", 401);
      return this.http.request(endpoint, input, token);
    };
    try {
      return await send(false);
    } catch (error) {
      if (codeOf(error) !== "not_signed_in" || !this.user || this.isLapsed) throw error;
      return send(true);
    }
  }

  private signIn<E extends SignIn>(endpoint: E, input: Input<E>): Promise<SignedIn> {
    return this.turns.take(async () => {
      await this.finishLogout();
      const send = async (guest: string | undefined): Promise<SignedIn> => {
        this.unanswered = undefined;
        const tokens: Tokens = await this.http.request(endpoint, input, guest).catch((error) => {
          // The guest may have joined. With no token, the very next call finds that out.
          if (isOutage(error) && guest) [this.unanswered, this.access] = [guest, undefined];
          throw error;
        });
        const { user, recovery_code, guest_joined } = tokens;
        if (guest_joined) this.guestToken.set(null);
        this.keep(tokens);
        // The player signed out while this was on its way.
        if (this.owedLogout.get()) void this.logout();
        else if (guest_joined || !guest) this.takeInGuests().catch(() => {});
        return { ...user, recovery_code, guest_kept: Boolean(guest) && !guest_joined };
      };
      const renewGuest = async (): Promise<string | undefined> =>
        this.user?.username ? undefined : (await this.refreshedGuest())?.access_token;
      try {
        const held = this.unanswered ?? (this.user?.guest ? this.access : undefined);
        return await send(held ?? (await renewGuest()));
      } catch (error) {
        if (codeOf(error) !== "not_signed_in") throw error;
        return send(await renewGuest());
      }
    });
  }

  private async renew(wantsGuest = this.options.autoGuest): Promise<string | undefined> {
    await this.finishLogout();
    this.followOtherTabs();
    const [known, refresh_token] = [this.knownUser.get(), this.accountToken.get()];
    if (known && known.id === this.lapse.get()) return this.become(known);
    const mayHaveCookie = known ? !known.guest && this.mayUseCookie : this.hasCookie();
    let tokens: Tokens | null = null;
    if (refresh_token) tokens = await this.refreshed({ refresh_token });
    else if (mayHaveCookie) tokens = await this.refreshed({});
    if (known?.username && !tokens?.user.username) {
      const fate = await this.fateOf(known).catch(() => null);
      if (fate?.fate === "deleted") this.erase(known);
      else if (known.id === this.knownUser.get()?.id) return void this.keep(null, known);
      tokens = null;
    }
    if (wantsGuest || known?.guest) {
      tokens ??= await this.refreshedGuest();
      if (!tokens && this.isLapsed) return undefined;
      tokens ??= await this.http.request("POST /auth/guest", {});
    }
    // The player signed out while this was on its way.
    if (this.owedLogout.get()) return this.renew(wantsGuest);
    this.keep(tokens);
    return this.access;
  }

  /** A guest may have joined an account by a sign-in whose answer was lost. That has then lapsed. */
  private async refreshedGuest(): Promise<Tokens | null> {
    const [refresh_token, guest] = [this.guestToken.get(), this.knownUser.get()];
    if (!refresh_token) return null;
    const tokens = await this.refreshed({ refresh_token });
    const account = !tokens && guest && (await this.fateOf(guest))?.account;
    if (account) {
      this.guestToken.set(null);
      this.keep(null, { ...account, guest: false, portal_id: null });
    }
    return tokens;
  }

  private fateOf({ id: user_id }: User): Promise<Fate | null> {
    return unlessRefused(
      this.http.request("GET /users/{user_id}/fate", { path: { user_id } }),
      [404],
    );
  }

  private refreshed(body: Refresh): Promise<Tokens | null> {
    return unlessRefused(this.http.request("POST /auth/refresh", { body }));
  }

  private forgetUser(): void {
    if (!this.user) return;
    const token = this.user.guest ? this.guestToken : this.accountToken;
    this.owedLogout.set(token.get() ?? (this.mayUseCookie || null));
    token.set(null);
    this.unanswered = undefined;
    this.keep(null);
  }

  private async finishLogout(): Promise<void> {
    const owed = this.owedLogout.get();
    if (!owed) return;
    const body = owed === true ? {} : { refresh_token: owed };
    await unlessRefused(this.http.request("POST /auth/logout", { body }));
    this.owedLogout.set(null);
  }

  private erase(account: User): void {
    this.owners.erase(account);
    if (account.id === this.user?.id) this.forgetUser();
    this.emit("deleted", account);
  }

  private keep(tokens: Tokens | null, lapsed?: User): void {
    const user = tokens?.user ?? lapsed ?? null;
    if (user?.username) this.handOver(user);
    this.lapse.set(lapsed?.id ?? null);
    if (tokens?.user.guest) this.guestToken.set(tokens.refresh_token);
    this.accountToken.set(tokens?.user.username && !this.hasCookie() ? tokens.refresh_token : null);
    this.knownUser.set(user);
    this.become(user, tokens?.access_token);
  }

  private handOver(account: User): void {
    const [visitor, guest] = [this.owners.handOver(account), this.guestToken.get()];
    if (guest) this.owners.keepGuest(account, guest);
    this.guestToken.set(null);
    if (visitor) this.emit("joined", { visitor, account });
  }

  private followOtherTabs(): void {
    const known = this.knownUser.get();
    if (known?.id !== this.user?.id || this.isLapsed !== (known?.id === this.lapse.get()))
      this.become(known);
  }

  private become(user: User | null, access?: string): undefined {
    const [isAnother, wasLapsed] = [user?.id !== this.user?.id, this.isLapsed];
    const isRenamed = !isAnother && user?.username !== this.user?.username;
    [this.user, this.access, this.isLapsed] = [user, access, user?.id === this.lapse.get()];
    if (isAnother) this.emit("user", user);
    if (isRenamed && user) this.emit("renamed", user);
    if (wasLapsed ? isAnother || !this.isLapsed : this.isLapsed)
      this.emit("lapsed", this.isLapsed ? user : null);
  }

  /** The server sets this marker beside its cookie, so a browser takes or refuses both. */
  private hasCookie(): boolean {
    try {
      return this.mayUseCookie && document.cookie.includes("hearts_known=");
    } catch {
      return false;
    }
  }
}

const unlessRefused = <T>(answer: Promise<T>, statuses = [401, 403]): Promise<T | null> =>
  answer.catch((error) => {
    if (statuses.includes(statusOf(error))) return null;
    throw error;
  });
