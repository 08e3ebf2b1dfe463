import type { Terms } from "../../table/table";
import { t } from "../../text";

export function modeText({ difficulty, isOnline, ranked, practice, humans }: Terms): string {
  const parts = [
    t(humans > 1 ? "home.with_friends" : `level.${difficulty}`),
    t(isOnline ? "status.online" : "status.offline"),
  ];
  if (!ranked && humans === 1) parts.push(t(practice ? "status.practice" : "status.unranked"));
  return parts.join(" · ");
}
