export type { DeviceTable, DeviceTerms, Retry } from "./device-table.js";
export type { Wishes } from "./engine.js";
export { type Holdings, Offline, type OfflineEvents, type OfflineOptions } from "./offline.js";
export type { PricedMatch } from "./progress.js";
export type { Receipt } from "./queue.js";
export type { Records, Result, SavedMatch, Store, Ticket } from "./records.js";
