import type { State, Table } from "hearts-client";
import { decisionIn } from "./calling";

/** The most that a server will put a clock off. */
export const LONGEST_HOLD_SECONDS = 15;
const NOTICEABLE_MS = 600;

/** Has a shared table's clock start when the player can act, and not behind the page's own show. */
export class Readiness {
  private decision: string | null = null;
  /** When the decision came, until the server has been told that the player can make it. */
  private dueAt: number | null = null;
  private isHeld = false;

  constructor(private readonly table: Table) {}

  hear(state: State): void {
    const decision = state.table ? decisionIn(state) : null;
    if (decision === this.decision) return;
    this.decision = decision;
    this.dueAt = decision ? performance.now() : null;
    this.isHeld = false;
  }

  /** A score sheet stands between the player and the decision. */
  hold(): void {
    if (this.dueAt === null || this.isHeld) return;
    this.isHeld = true;
    this.table.ready(LONGEST_HOLD_SECONDS);
  }

  release(): void {
    if (this.dueAt === null) return;
    if (this.isHeld || performance.now() - this.dueAt > NOTICEABLE_MS) this.table.ready();
    this.dueAt = null;
  }
}
