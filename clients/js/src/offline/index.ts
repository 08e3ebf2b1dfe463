export type { DeviceTable, DeviceTerms } from "./device-table.js";
export { type Holdings, Offline, type OfflineEvents, type OfflineOptions } from "./offline.js";
export type { Receipt } from "./queue.js";
export type { Records, Result, SavedMatch, Store, Ticket } from "./records.js";
