import type { JSX } from "preact";
import { hearts, user } from "../hearts";
import { useSignal } from "../signal";
import { t } from "../text";
import { AroundMe, BoardList, useBoard } from "./board-list";
import { Provisional, readRating, useRating } from "./rating-standing";
import { BotRatings } from "./record-rating";
import { SignInEnded } from "./sign-in-ended";

export function RatingBoard(): JSX.Element {
  const board = useBoard("ratings", {}, (span) => hearts.ratings(span));
  const { value: own } = useRating(() => readRating(0));
  const isGuest = !useSignal(user)?.username;
  return (
    <div class="columns">
      <div class="filters">
        {own && (isGuest || own.provisional) && (
          <p class="note" data-testid="not-listed">
            {own.matches ? t("rating.yours", { rating: own.rating }) : t("rating.none")}{" "}
            {own.matches > 0 && <Provisional {...own} />} {isGuest && t("rating.guest")}
          </p>
        )}
        {(!own?.provisional || board.filter.isAroundMe) && <AroundMe board={board} />}
      </div>
      <div class="stack">
        <BoardList
          board={board}
          columns={[
            ["rating.short", ({ rating }) => rating],
            ["rating.played", ({ matches }) => matches],
          ]}
          empty="rating.empty"
          unlisted="rating.unlisted"
        />
        {own && (
          <p class="muted">
            {t("rating.listing", { n: own.matches + own.toGo })} <BotRatings bots={own.bots} />
          </p>
        )}
        <SignInEnded />
      </div>
    </div>
  );
}
