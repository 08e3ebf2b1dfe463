// What the leaderboard's tabs share: a page of ranks, or the part around the player.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { lapsed, user } from "../hearts";
import { useSignal } from "../signal";
import { type Key, t } from "../text";
import { Toggle } from "../ui/controls";
import { useKept } from "../ui/kept";
import { useInSight } from "../ui/scroll";
import { Loaded, type Loading, useLoaded } from "../ui/work";
import { BoardHead, Pager } from "./board-parts";

const PAGE_SIZE = 25;
/** The player and five on each side. */
const AROUND_SIZE = 11;

interface Ranked {
  rank: number;
  username: string;
}

interface Page<E> {
  entries: E[];
  total: number;
  me: E | null;
}

interface Place {
  isAroundMe: boolean;
  offset: number;
}

export interface Span {
  limit: number;
  offset: number;
  around: "me" | undefined;
}

interface Board<F, E> {
  filter: F & Place;
  isListable: boolean;
  /** Goes to the first page, unless it is given another. */
  change(part: Partial<F> | Partial<Place>): void;
  page: Loading<Page<E>>;
}

/** The filter and the page are kept with the browser's history, under `name`. */
export function useBoard<F, E>(
  name: string,
  initial: F,
  read: (span: Span, filter: F) => Promise<Page<E>>,
  version?: unknown,
): Board<F, E> {
  const [kept, setFilter] = useKept(name, { ...initial, isAroundMe: false, offset: 0 });
  const [username, hasLapsed] = [useSignal(user)?.username, useSignal(lapsed)];
  const isListable = Boolean(username) && !hasLapsed;
  // Whoever chose it may have signed out since.
  const filter = { ...kept, isAroundMe: kept.isAroundMe && isListable };
  const { isAroundMe, offset } = filter;
  const change = (part: object): void => setFilter({ ...filter, offset: 0, ...part });
  const limit = isAroundMe ? AROUND_SIZE : PAGE_SIZE;
  const page = useLoaded(
    () => read({ limit, offset, around: isAroundMe ? "me" : undefined }, filter),
    `${JSON.stringify(filter)} ${isListable && username}`,
    version,
  );
  // A new day or week can empty the page that was kept.
  const isPastEnd = offset > 0 && page.value?.entries.length === 0;
  useLayoutEffect(() => (isPastEnd ? change({}) : undefined), [isPastEnd]);
  return { filter, isListable, change, page };
}

export const AroundMe = <F, E>({ board }: { board: Board<F, E> }): JSX.Element | null =>
  board.isListable ? (
    <Toggle
      label={t("board.around")}
      isOn={board.filter.isAroundMe}
      onChange={(isAroundMe) => board.change({ isAroundMe })}
    />
  ) : null;

interface Looks<E> {
  /** The first is the one that ranks. */
  columns: [heading: Key, figure: (entry: E) => number][];
  underName?(entry: E): ComponentChildren;
}

export function BoardList<F, E extends Ranked>(
  props: Looks<E> & { board: Board<F, E>; empty: Key; unlisted: Key },
): JSX.Element {
  const { filter, change, page: loading } = props.board;
  return (
    <Loaded from={loading}>
      {(page) =>
        page.entries.length ? (
          <>
            {filter.isAroundMe && !page.me && <p class="note">{t(props.unlisted)}</p>}
            <Entries {...props} {...page} showsOwn={filter.isAroundMe} />
            {!filter.isAroundMe && (
              <Pager
                {...page}
                size={PAGE_SIZE}
                offset={filter.offset}
                turnTo={(offset) => change({ offset })}
              />
            )}
          </>
        ) : (
          <p class="muted centred waiting">{t(props.empty)}</p>
        )
      }
    </Loaded>
  );
}

function Entries<E extends Ranked>(props: Page<E> & Looks<E> & { showsOwn: boolean }): JSX.Element {
  const { entries, me, columns, underName } = props;
  const own = useInSight<HTMLTableRowElement>(props.showsOwn);
  const isMe = (entry: E): boolean => entry.username === me?.username;
  const rows =
    me && !entries.some(isMe) ? [...entries, me].sort((a, b) => a.rank - b.rank) : entries;
  return (
    <table class="figures panel" data-testid="leaderboard">
      <BoardHead headings={columns.map(([heading]) => heading)} />
      <tbody>
        {rows.map((entry) => (
          <tr
            key={entry.username}
            ref={isMe(entry) ? own : undefined}
            class={isMe(entry) ? "own" : ""}
            aria-current={isMe(entry)}
          >
            <td>
              <span class={`medal-${entry.rank}`}>{entry.rank}</span>
            </td>
            <th scope="row" class="player">
              <bdi translate={false}>{entry.username}</bdi>
              {underName?.(entry)}
            </th>
            {columns.map(([heading, figure], place) => (
              <td key={heading}>{place ? figure(entry) : <b>{figure(entry)}</b>}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
