import type { Daily } from "hearts-client";
import type { JSX } from "preact";
import { t } from "../../text";
import { IconButton } from "../../ui/icon";
import { PAGE_SIZE, type Standing } from "./standing";

type Line = NonNullable<Daily["me"]>;

/** One page of the accounts' scores. The player's own line is on every page. */
export function Board({ entries, me, total, offset, turnTo }: Standing): JSX.Element {
  const isMe = ({ username }: Line): boolean => username === me?.username;
  const lines: Line[] =
    me && !entries.some(isMe) ? [me, ...entries].sort((a, b) => a.score - b.score) : entries;
  if (!lines.length) return <p class="muted centred">{t("daily.only_guests")}</p>;
  const turn = (icon: "back" | "next", to: number): JSX.Element => (
    <IconButton
      icon={icon}
      label={t(icon === "back" ? "review.previous" : "review.next")}
      testId={`board-${icon}`}
      isDisabled={to < 0 || to >= total}
      onClick={() => to >= 0 && to < total && turnTo(to)}
    />
  );
  return (
    <>
      <table class="figures panel" data-testid="daily-board">
        <thead>
          <tr>
            <th scope="col">{t("board.rank")}</th>
            <th scope="col" class="player">
              {t("board.player")}
            </th>
            <th scope="col">{t("daily.score")}</th>
          </tr>
        </thead>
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
      {total > PAGE_SIZE && (
        <div class="row">
          {turn("back", offset - PAGE_SIZE)}
          <span aria-live="polite">
            {offset + 1}–{offset + entries.length} / {total}
          </span>
          {turn("next", offset + PAGE_SIZE)}
        </div>
      )}
    </>
  );
}
