// Whether a reviewed match can be shared, and by which id.
import { hearts, holdings, lapsed, offline } from "../../hearts";
import { useSignal } from "../../signal";
import type { Reviewed } from "../../table/trial";
import type { Key } from "../../text";
import { useLoaded } from "../../ui/work";

const HISTORY_SEARCHED = 50;

interface Sharing {
  matchId?: string;
  /** Said of a match that can be shared later. */
  notYet?: Key;
}

/** The server gives an uploaded match an id of its own, so it is found by its seed. */
async function uploaded({ id, level, review }: Reviewed): Promise<Sharing> {
  const { ticket, ending } = (await offline.matches()).find((each) => each.id === id) ?? {};
  if (!ticket || !ending) return {};
  if (holdings.value?.waiting.some((each) => each.id === id)) return { notYet: "share.waiting" };
  const { results } = await hearts.history({ difficulty: level, limit: HISTORY_SEARCHED });
  for (const { match_id, source, total, hands } of results) {
    const isAlike = source === "offline" && total === ending.total && hands === ending.hands;
    if (isAlike && (await hearts.match(match_id)).seed === review.seed)
      return { matchId: match_id };
  }
  return {};
}

async function sharingOf(reviewed: Reviewed): Promise<Sharing> {
  if (reviewed.source === "device") return uploaded(reviewed);
  // Only the server knows when its day ends.
  const { today } = await hearts.daily({ limit: 1 });
  return reviewed.info?.daily === today ? { notYet: "share.today" } : { matchId: reviewed.id };
}

export function useSharing(reviewed: Reviewed): Sharing {
  const { id, source, info } = reviewed;
  const version = `${useSignal(holdings)?.waiting.length} ${useSignal(lapsed)}`;
  const isPlain = source !== "device" && !info?.daily;
  const found = useLoaded(async () => (isPlain ? {} : sharingOf(reviewed)), id, version);
  return isPlain ? { matchId: id } : (found.value ?? {});
}
