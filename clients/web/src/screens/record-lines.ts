// The record's list: the server's history and this device's matches, with each match once.
import type { Finished, Level } from "hearts-client";
import type { Holdings, Result, SavedMatch } from "hearts-client/offline";
import type { Route } from "../route";

export interface Line {
  id: string;
  outcome: "won" | "lost" | "left";
  source: Finished["source"];
  standing:
    | "ranked"
    | "rated"
    | "practice"
    | "unranked"
    | "waiting"
    | "rejected"
    | "daily"
    | "voided";
  /** When it was played. A result of version 1.0.0 whose match is gone has no time. */
  time?: number;
  ending?: { total: number; hands: number };
  points?: number;
  review?: Route;
}

export interface Device extends Pick<Holdings, "waiting" | "rejected"> {
  matches: SavedMatch[];
}

/** Rows that the server dated so close together came in one upload. */
const ONE_UPLOAD_MS = 2000;

function playedAt(result?: Result): number | undefined {
  try {
    const payload = result?.jws.split(".")[1]?.replace(/-/g, "+").replace(/_/g, "/");
    return Date.parse(JSON.parse(atob(payload ?? "")).played_at) || undefined;
  } catch {
    return undefined;
  }
}

export const timeOf = (row: Finished): number => Date.parse(row.played_at ?? row.finished_at);

function standingOf(
  { voided, daily, ranked, rated }: Finished,
  isPractice: boolean,
): Line["standing"] {
  if (voided) return "voided";
  if (daily) return "daily";
  if (ranked) return "ranked";
  return rated ? "rated" : isPractice ? "practice" : "unranked";
}

const serverLine = (row: Finished, isPractice: boolean): Line => ({
  id: row.match_id,
  outcome: row.left ? "left" : row.won ? "won" : "lost",
  source: row.source,
  standing: standingOf(row, isPractice),
  time: timeOf(row),
  ending: row,
  points: row.ranking_points,
  review: row.left ? undefined : ["review", row.source, row.match_id],
});

/** Newest first. A result outlives its match, of which only the last few are kept. */
function deviceLines({ matches, waiting, rejected }: Device, level: Level): Line[] {
  const results = [...rejected, ...waiting].reverse();
  const finished = matches.filter(({ ending }) => ending);
  const ids = new Set(
    [...results, ...finished].filter(({ difficulty }) => difficulty === level).map(({ id }) => id),
  );
  return [...ids].map((id) => {
    const match = finished.find((each) => each.id === id);
    const result = results.find((each) => each.id === id);
    const unsent = result && (result.rejected ? "rejected" : "waiting");
    return {
      id,
      outcome: (result ?? match?.ending)?.won ? "won" : "lost",
      source: "offline",
      standing: unsent ?? (match?.ticket ? "ranked" : match?.practice ? "practice" : "unranked"),
      time: playedAt(result) ?? match?.startedAt,
      ending: match?.ending,
      review: match && ["review", "device", id],
    };
  });
}

/**
 * Newest first. `device` must have been read before `rows`, so that whatever it shows as uploaded
 * is among them. With no `rows`, it lists all that the device has.
 */
export function recordLines(
  level: Level,
  device: Device,
  rows: Finished[] | undefined,
  isPractice: (matchId: string) => boolean,
): Line[] {
  // The answer to an upload may be lost, and then the server has a result that still waits here.
  const isListed = ({ standing, time }: Line): boolean =>
    standing === "ranked" ||
    (standing === "waiting" && Boolean(rows?.some((row) => row.played_at && timeOf(row) === time)));
  const own = deviceLines(device, level).filter((line) => !rows || !isListed(line));
  // The order of the queue, and so of an upload, holds whatever the phone's clock said.
  let latest = Infinity;
  const placed = own.map((line) => {
    if (line.standing !== "waiting") return { line, at: line.time ?? 0 };
    latest = Math.min(latest, line.time ?? latest);
    return { line, at: latest };
  });
  let newer: { dated: number; at: number } | undefined;
  for (const row of rows ?? []) {
    const dated = Date.parse(row.finished_at);
    const limit = newer && newer.dated - dated < ONE_UPLOAD_MS ? newer.at : dated;
    const at = row.played_at ? Math.min(timeOf(row), limit) : dated;
    if (row.played_at) newer = { dated, at };
    placed.push({ line: serverLine(row, isPractice(row.match_id)), at });
  }
  return placed.sort((a, b) => b.at - a.at || 0).map(({ line }) => line);
}
