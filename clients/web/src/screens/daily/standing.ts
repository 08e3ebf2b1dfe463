import { type Daily, onWaking } from "hearts-client";
import { useLayoutEffect } from "preact/hooks";
import { hearts, lapsed, user } from "../../hearts";
import { useSignal } from "../../signal";
import { noteStanding } from "../../table/daily";
import { useKept } from "../../ui/kept";
import { type Loading, useLoaded } from "../../ui/work";

export const PAGE_SIZE = 10;

/** A day's scores, with one page of its board. */
export interface Standing extends Daily {
  offset: number;
  turnTo(offset: number): void;
}

/** Today's, if no day is given. */
export function useStanding(date: string | undefined): Loading<Standing> {
  const [page, setPage] = useKept("daily", { date, offset: 0 });
  const offset = page.date === date ? page.offset : 0;
  const turnTo = (offset: number): void => setPage({ date, offset });
  const standing = useLoaded(
    async () => ({ ...(await hearts.daily({ date, offset, limit: PAGE_SIZE })), offset, turnTo }),
    `${date}`,
    `${offset} ${useSignal(user)?.username} ${useSignal(lapsed)?.id}`,
  );
  const { value } = standing;
  useLayoutEffect(() => {
    if (!value) return;
    if (!hearts.isLapsed) noteStanding(value);
    // A new day can empty the page that was kept.
    if (value.offset > 0 && !value.entries.length) turnTo(0);
  }, [value]);
  // While the player was in a chat, friends may have played, or the next deal have opened.
  useLayoutEffect(() => onWaking(standing.refresh), [date]);
  return standing;
}
