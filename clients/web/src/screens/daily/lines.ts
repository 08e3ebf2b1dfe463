// How a score is told, on the page and in a chat.
import type { Daily } from "hearts-client";
import { dayText, t } from "../../text";

const SQUARES = 10;

type Standing = Pick<Daily, "date" | "par" | "spread" | "streak">;

/** Of the other players, of whom those with the same score are not beaten. */
function beatenBy(score: number, { spread }: Standing): { beaten: number; others: number } {
  const count = (tallies: Daily["spread"]): number =>
    tallies.reduce((sum, { players }) => sum + players, 0);
  const beaten = count(spread.filter((tally) => tally.score > score));
  return { beaten, others: count(spread) - 1 };
}

export function beatenText(score: number, standing: Standing): string {
  const counts = beatenBy(score, standing);
  return counts.others ? t("daily.beaten", counts) : t("daily.alone");
}

export const verdictOf = (score: number, par: number): "under" | "level" | "over" =>
  score < par ? "under" : score > par ? "over" : "level";

/**
 * For people who have yet to play. One hand's score would tell of the Queen or a moon, so there is
 * only the total, and par stays as hidden as the server keeps it.
 */
export function chatLines(score: number, standing: Standing): string {
  const { date, par, streak } = standing;
  const { beaten, others } = beatenBy(score, standing);
  const filled = Math.round((SQUARES * beaten) / others);
  return [
    `${t("app.name")} · ${t("daily.of", { day: dayText(date) })}`,
    t("daily.chat.score", { score }),
    par !== null && score <= par && `🏆 ${t(`daily.chat.${score < par ? "under" : "level"}`)}`,
    others && "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled),
    others && t("daily.chat.beaten", { beaten, others }),
    streak > 1 && `🔥 ${t("daily.streak", { days: streak })}`,
  ]
    .filter(Boolean)
    .join("\n");
}
