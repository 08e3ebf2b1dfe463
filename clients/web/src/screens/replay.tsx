// A match that someone has shared. It needs no sign-in, and whoever watches is none of its players.
import type { SharedMatch } from "hearts-client";
import { at, HAND_SIZE, placeOf, SEATS } from "hearts-client/rules";
import type { JSX } from "preact";
import { hearts } from "../hearts";
import { go } from "../route";
import { type Key, t } from "../text";
import { Button } from "../ui/controls";
import { Page } from "../ui/frames";
import { Loaded, useLoaded } from "../ui/work";
import { LanguageButton } from "./language-button";
import { Marks } from "./review/marks";
import { momentOf, Replay, useMoment } from "./review/replay";
import { Standing } from "./review/summary";
import { RulesList } from "./rules-list";
import { kindText } from "./table/mode";
import type { NameOf } from "./table/sheet";

interface Start {
  hand: string;
  trick: string;
}

export function ReplayScreen({
  token: linked,
  hand,
  trick,
}: Start & { token: string }): JSX.Element {
  // Khmer has no spaces between words, so a chat app may take the next ones for part of the link.
  const token = linked.replace(/\W.*/, "");
  const shared = useLoaded(() => hearts.replay(token), token);
  const isGone = !token || ["unknown_replay", "not_found"].includes(shared.problem ?? "");
  return (
    <Page title={t("replay")} isWide={!isGone}>
      {isGone ? (
        <>
          <p class="note" role="alert" data-testid="replay-gone">
            {t("replay.gone")}
          </p>
          <Welcome />
        </>
      ) : (
        <Loaded from={shared}>
          {(match) => <Parts key={`${hand} ${trick}`} match={match} hand={hand} trick={trick} />}
        </Loaded>
      )}
    </Page>
  );
}

/** A link may have been cut short or mistyped. */
const nearest = (text: string, least: number, most: number): number =>
  Math.max(least, Math.min(most, Number.parseInt(text, 10) || least));

function namesIn({ players, seat: sharer }: SharedMatch): NameOf {
  const guests: number[] = SEATS.filter((seat) => at(players, seat).guest);
  return (seat) => {
    const { name, bot, guest } = at(players, seat);
    if (bot) return t(`seat.${placeOf(seat, sharer)}` as Key);
    if (!guest) return name;
    return t("replay.guest") + (guests.length > 1 ? ` ${guests.indexOf(seat) + 1}` : "");
  };
}

function Parts({ match, hand, trick }: Start & { match: SharedMatch }): JSX.Element {
  const { hands, seat, rules } = match;
  const start = momentOf(nearest(hand, 1, hands.length), nearest(trick, 0, HAND_SIZE));
  const { show, ...moment } = useMoment(start);
  const nameOf = namesIn(match);
  const watched = { review: match, sharer: nameOf(seat) };
  return (
    <div class="columns reviewing" data-testid="shared-match">
      <div class="stack">
        <h2 class="muted">
          {t("replay.by")} <bdi translate={false}>{watched.sharer}</bdi> · {kindText(match)}
        </h2>
        <RulesList isBrief isDaily={match.kind === "daily"} rules={rules} />
        <Replay reviewed={watched} nameOf={nameOf} {...moment} />
        <Welcome />
      </div>
      <div class="stack">
        <Standing review={match} nameOf={nameOf} />
        <Marks reviewed={watched} onShow={show} />
      </div>
    </div>
  );
}

function Welcome(): JSX.Element {
  return (
    <section class="panel stack">
      <p>{t("replay.welcome")}</p>
      <Button kind="primary" testId="go-home" onClick={() => go([])}>
        {t("replay.play")}
      </Button>
      <LanguageButton kind="quiet" />
    </section>
  );
}
