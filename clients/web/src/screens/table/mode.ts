import { isStandard } from "hearts-client/rules";
import { isShared, type Terms } from "../../table/terms";
import { t } from "../../text";

export function kindText({ kind, difficulty }: Pick<Terms, "kind" | "difficulty">): string {
  if (!isShared(kind)) return t(`level.${difficulty}`);
  return t(kind === "quick" ? "friends.quick" : "home.with_friends");
}

export const termsText = ({ difficulty, turn_seconds = 0 }: Terms): string =>
  t("room.terms", { level: t(`level.${difficulty}`), seconds: turn_seconds });

export function modeText(terms: Terms): string {
  if (terms.trial) return t("trial.mode");
  const parts = [kindText(terms), t(terms.isOnline ? "status.online" : "status.offline")];
  if (!isStandard(terms.rules)) parts.push(t("status.house_rules"));
  else if (terms.kind === "practice" || terms.kind === "unranked")
    parts.push(t(`status.${terms.kind}`));
  return parts.join(" · ");
}
