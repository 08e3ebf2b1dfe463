// What every board of players has: its head, and a way through its pages.
import type { JSX } from "preact";
import { type Key, t } from "../text";
import { IconButton } from "../ui/icon";

export const BoardHead = ({ headings }: { headings: Key[] }): JSX.Element => (
  <thead>
    <tr>
      <th scope="col">{t("board.rank")}</th>
      <th scope="col" class="player">
        {t("board.player")}
      </th>
      {headings.map((heading) => (
        <th key={heading} scope="col">
          {t(heading)}
        </th>
      ))}
    </tr>
  </thead>
);

interface Paging {
  entries: unknown[];
  total: number;
  offset: number;
  size: number;
  turnTo(offset: number): void;
}

export function Pager({ entries, total, offset, size, turnTo }: Paging): JSX.Element | null {
  const turn = (icon: "back" | "next", to: number): JSX.Element => (
    <IconButton
      icon={icon}
      label={t(icon === "back" ? "review.previous" : "review.next")}
      testId={`board-${icon}`}
      isDisabled={to < 0 || to >= total}
      onClick={() => to >= 0 && to < total && turnTo(to)}
    />
  );
  return total > size ? (
    <div class="row">
      {turn("back", offset - size)}
      <span aria-live="polite">
        {offset + 1}–{offset + entries.length} / {total}
      </span>
      {turn("next", offset + size)}
    </div>
  ) : null;
}
