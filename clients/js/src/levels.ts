import type { Level } from "./types.js";

export const LEVELS: readonly Level[] = ["easy", "normal", "expert"];

/** The ranking points for a win. */
export const WIN_POINTS: Record<Level, number> = { easy: 10, normal: 30, expert: 100 };
