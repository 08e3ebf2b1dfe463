import { LEVELS, type Level } from "hearts-client";
import type { JSX } from "preact";
import { hearts, lapsed, offline } from "../../hearts";
import { person } from "../../owned";
import { useSignal } from "../../signal";
import { type Reviewed, reviewKept } from "../../table/trial";
import { seatName, t } from "../../text";
import { Page } from "../../ui/frames";
import { Loaded, useLoaded } from "../../ui/work";
import { RulesList } from "../rules-list";
import { ShareMatch } from "../share-match";
import { SignInEnded } from "../sign-in-ended";
import type { NameOf } from "../table/sheet";
import { DealCheck } from "./deal-check";
import { Marks } from "./marks";
import { Replay, useMoment } from "./replay";
import { useSharing } from "./sharing";
import { Summary } from "./summary";

async function load(source: string, id: string, level: Level): Promise<Reviewed> {
  const [review, info] = await Promise.all([
    source === "device" ? offline.review(id) : hearts.review(id),
    source === "online" ? hearts.match(id) : null,
  ]);
  return { source, id, level: info?.difficulty ?? level, review, info };
}

export function ReviewScreen(props: { source: string; id: string; level: string }): JSX.Element {
  const { source, id } = props;
  const level = LEVELS.find((each) => each === props.level) ?? "expert";
  const reviewed = useLoaded(
    async () => reviewKept(id) ?? load(source, id, level),
    `${id} ${useSignal(person)}`,
    useSignal(lapsed),
  );
  return (
    <Page title={t("review")} isWide>
      {source !== "device" && <SignInEnded />}
      <Loaded from={reviewed}>{(loaded) => <Parts reviewed={loaded} />}</Loaded>
    </Page>
  );
}

function Parts({ reviewed }: { reviewed: Reviewed }): JSX.Element {
  const { review, info } = reviewed;
  const { show, ...moment } = useMoment(0);
  const { matchId, notYet } = useSharing(reviewed);
  const nameOf: NameOf = (seat) => seatName(seat, review.seat, info?.players);
  return (
    <div class="columns reviewing">
      <div class="stack">
        <Summary review={review} nameOf={nameOf} />
        {matchId && <ShareMatch matchId={matchId} />}
        <Marks reviewed={reviewed} onShow={show} />
      </div>
      <div class="stack">
        <h2>{t("review.replay")}</h2>
        <RulesList isBrief isDaily={info?.kind === "daily"} rules={review.rules} />
        <Replay reviewed={reviewed} nameOf={nameOf} sharedAs={matchId} {...moment} />
        {notYet && <p class="muted">{t(notYet)}</p>}
        <DealCheck review={review} info={info} />
      </div>
    </div>
  );
}
