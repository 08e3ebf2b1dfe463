import { at } from "./cards.js";
import { STANDARD_RULES } from "./rules.js";

export type Seat = number;
export type PassDirection = "left" | "right" | "across" | "none";

export const SEATS = [0, 1, 2, 3] as const;
export const SOUTH = 0;
export const NO_POINTS: readonly number[] = [0, 0, 0, 0];

const CYCLE = ["left", "right", "across", "none"] as const;
export const PASS_STEPS = { left: 1, right: 3, across: 2, none: 0 } as const;

export const passDirection = (handNo: number, { passing } = STANDARD_RULES): PassDirection =>
  passing === "cycle" ? at(CYCLE, (handNo - 1) % 4) : passing;
export const giver = (direction: PassDirection, receiver: Seat): Seat =>
  (receiver + 4 - PASS_STEPS[direction]) % 4;
/** How many seats on from `own` a seat is, in the order of play. */
export const placeOf = (seat: Seat, own: Seat): number => (seat + 4 - own) % 4;
export const withSeat = <T>(values: readonly T[], seat: Seat, value: T): T[] =>
  values.map((old, each) => (each === seat ? value : old));
