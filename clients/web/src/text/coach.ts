import { known, t } from ".";

export const reasonText = (code: string): string => t(known(`reason.${code}`, "reason.best_odds"));

/** Tenths are as fine as a cost can be trusted. */
export const costText = (points: number): string => `${Math.round(10 * points) / 10}`;
