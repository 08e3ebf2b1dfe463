import type { Daily } from "hearts-client";
import type { JSX } from "preact";
import { t } from "../../text";
import { BoardHead, Pager } from "../board-parts";
import { PAGE_SIZE, type Standing } from "./standing";

type Line = NonNullable<Daily["me"]>;

/** One page of the accounts' scores. The player's own line is on every page. */
export function Board(standing: Standing): JSX.Element {
  const { entries, me } = standing;
  const isMe = ({ username }: Line): boolean => username === me?.username;
  const lines: Line[] =
    me && !entries.some(isMe) ? [me, ...entries].sort((a, b) => a.score - b.score) : entries;
  if (!lines.length) return <p class="muted centred">{t("daily.only_guests")}</p>;
  return (
    <>
      <table class="figures panel" data-testid="daily-board">
        <BoardHead headings={["daily.score"]} />
        <tbody>
          {lines.map((line) => (
            <tr key={line.username ?? ""} class={isMe(line) ? "own" : ""} aria-current={isMe(line)}>
              <td>
                {line.username ? (
                  <span class={`medal-${line.rank}`}>{line.rank}</span>
                ) : (
                  `(${line.rank})`
                )}
              </td>
              <th scope="row" class="player">
                <bdi translate={!line.username}>{line.username ?? t("daily.you_unlisted")}</bdi>
              </th>
              <td>
                <b>{line.score}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Pager {...standing} size={PAGE_SIZE} />
    </>
  );
}
