// Who is playing, and the tokens that say so.
import { Emitter } from "./emitter.js";
import { codeOf, HeartsError, isOutage, statusOf } from "./errors.js";
import type { Refresh, Tokens } from "./generated/rest.js";
import { Http, serverUrl } from "./http.js";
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
  /** This account's sign-in was ended elsewhere, or ran out. */
  expired: User;
  /** This account has been deleted. */
  deleted: User;
  /** Whether the last request was answered. `navigator.onLine` is true on a dead network. */
  reachable: boolean;
}

export interface SignedIn extends User {
  /** After registering or recovering. It is the only way to reset the password. */
  recovery_code: string | null;
  /** The guest could not be taken in today, and keeps its wins until a later sign-in. */
  guest_kept: boolean;
}

/** A route that needs nothing may be called with nothing. */
type Given<E extends Endpoint> = object extends Input<E> ? [input?: Input<E>] : [input: Input<E>];

type SignIn = `POST /auth/${"register" | "login" | "recover" | "portal"}`;

export class Session extends Emitter<SessionEvents> {
  readonly url: string;
  /** Begins the name of all that is stored, so that two servers' players never mix. */
  readonly storageName: string;
  /** Known at once from storage, with no network. */
  user: User | null;
  isReachable = true;

  private readonly http: Http;
  /** One change of tokens at a time, in all tabs. Otherwise two new tabs would become two guests. */
  private readonly turns: Turns;
  private readonly mayUseCookie: boolean;
  private readonly knownUser: Remembered<User>;
  /** It is all that a guest has, and signing in replaces the cookie. */
  private readonly guestToken: Remembered<string>;
  /** Only where the server's HttpOnly cookie does not reach, such as on another site. */
  private readonly accountToken: Remembered<string>;
  /** A token still to be revoked, or true for the cookie's: signing out needs no network. */
  private readonly owedLogout: Remembered<string | true>;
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
    this.user = this.knownUser.get();
    if (isSharedByTabs) addEventListener("storage", ({ key }) => this.followOtherTab(key));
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
    if (account) this.emit("deleted", account);
    await this.logout();
  }

  /** Undefined if nobody is signed in. */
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
      if (codeOf(error) !== "not_signed_in" || !this.user) throw error;
      return send(true);
    }
  }

  private signIn<E extends SignIn>(endpoint: E, input: Input<E>): Promise<SignedIn> {
    return this.turns.take(async () => {
      await this.finishLogout();
      const send = async (guest: string | undefined): Promise<SignedIn> => {
        this.unanswered = undefined;
        const tokens: Tokens = await this.http.request(endpoint, input, guest).catch((error) => {
          if (isOutage(error)) this.unanswered = guest;
          throw error;
        });
        const { user, recovery_code, guest_joined } = tokens;
        if (guest_joined) this.guestToken.set(null);
        this.keep(tokens);
        // The player signed out while this was on its way.
        if (this.owedLogout.get()) void this.logout();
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
    const [known, refresh_token] = [this.knownUser.get(), this.accountToken.get()];
    const mayHaveCookie = known ? !known.guest && this.mayUseCookie : this.hasCookie();
    let tokens: Tokens | null = null;
    if (refresh_token) tokens = await this.refreshed({ refresh_token });
    else if (mayHaveCookie) tokens = await this.refreshed({});
    if (wantsGuest || known?.guest)
      tokens ??= (await this.refreshedGuest()) ?? (await this.http.request("POST /auth/guest", {}));
    // The player signed out while this was on its way.
    if (this.owedLogout.get()) return this.renew(wantsGuest);
    this.keep(tokens);
    if (known?.username && !tokens?.user.username) this.emit("expired", known);
    return this.access;
  }

  private async refreshedGuest(): Promise<Tokens | null> {
    const refresh_token = this.guestToken.get();
    return refresh_token ? this.refreshed({ refresh_token }) : null;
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

  private keep(tokens: Tokens | null): void {
    const user = tokens?.user ?? null;
    if (tokens?.user.guest) this.guestToken.set(tokens.refresh_token);
    this.accountToken.set(tokens?.user.username && !this.hasCookie() ? tokens.refresh_token : null);
    this.knownUser.set(user);
    this.become(user, tokens?.access_token);
  }

  private followOtherTab(key: string | null): void {
    const known = this.knownUser.get();
    if (key === this.knownUser.key && known?.id !== this.user?.id) this.become(known);
  }

  private become(user: User | null, access?: string): void {
    const isAnother = user?.id !== this.user?.id;
    [this.user, this.access] = [user, access];
    if (isAnother) this.emit("user", user);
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

const unlessRefused = <T>(answer: Promise<T>): Promise<T | null> =>
  answer.catch((error) => {
    if ([401, 403].includes(statusOf(error))) return null;
    throw error;
  });
