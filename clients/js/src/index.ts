// All that online play needs. Offline play reaches it only through this file, which is served apart.
export { Backoff, IN_BACKGROUND } from "./backoff.js";
export { Emitter } from "./emitter.js";
export { codeOf, HeartsError, isOutage, retryAfterOf } from "./errors.js";
export { Hearts, type HeartsOptions } from "./hearts.js";
export { lazily } from "./lazy.js";
export { LEVELS, WIN_POINTS } from "./levels.js";
export type { TableOptions } from "./online-table.js";
export type { KeyValueStorage, Remembered } from "./remembered.js";
export type { SessionEvents, SignedIn } from "./session.js";
export { type Connection, Table, type TableEvents, type TableMove } from "./table.js";
export { Turns } from "./turns.js";
export type * from "./types.js";
export { onWaking, persist, within } from "./waiting.js";
