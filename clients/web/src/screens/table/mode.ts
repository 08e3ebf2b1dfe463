import { isStandard } from "hearts-client/rules";
import { isShared, type Terms } from "../../table/terms";
import { dayText, t } from "../../text";

export function kindText({ kind, difficulty }: Pick<Terms, "kind" | "difficulty">): string {
  if (kind === "daily") return t("daily");
  if (!isShared(kind)) return t(`level.${difficulty}`);
  return t(kind === "quick" ? "friends.quick" : "home.with_friends");
}

/** A daily deal goes by its day, since an earlier day's may be played beside today's. */
export const titleOf = (terms: Pick<Terms, "kind" | "difficulty" | "daily">): string =>
  terms.daily ? t("daily.of", { day: dayText(terms.daily) }) : kindText(terms);

export const termsText = ({ difficulty, turn_seconds = 0, rated }: Terms): string =>
  [
    t("room.terms", { level: t(`level.${difficulty}`), seconds: turn_seconds }),
    t(rated ? "room.rated" : "status.unranked"),
  ].join(" · ");

export function modeText(terms: Terms): string {
  if (terms.trial) return t("trial.mode");
  if (terms.daily) return titleOf(terms);
  const parts = [kindText(terms), t(terms.isOnline ? "status.online" : "status.offline")];
  if (!isStandard(terms.rules)) parts.push(t("status.house_rules"));
  else if (terms.kind === "practice" || terms.kind === "unranked")
    parts.push(t(`status.${terms.kind}`));
  return parts.join(" · ");
}
