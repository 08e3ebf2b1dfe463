import { LEVELS, type Level } from "hearts-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts, lapsed, offline } from "../../hearts";
import { person } from "../../owned";
import { useSignal } from "../../signal";
import { type Reviewed, reviewKept } from "../../table/trial";
import { seatName, t } from "../../text";
import { Page } from "../../ui/frames";
import { useKept } from "../../ui/kept";
import { useInSight } from "../../ui/scroll";
import { Loaded, useLoaded } from "../../ui/work";
import { RulesList } from "../rules-list";
import { SignInEnded } from "../sign-in-ended";
import type { NameOf } from "../table/sheet";
import { DealCheck } from "./deal-check";
import { Marks } from "./marks";
import { momentOf, Replay } from "./replay";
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
  const [moment, setMoment] = useKept("review", 0);
  const [marksTapped, setMarksTapped] = useState(0);
  const replay = useInSight<HTMLDivElement>(marksTapped, "start");
  const nameOf: NameOf = (seat) => seatName(seat, review.seat, info?.players);
  const show = (handNo: number, trick: number): void => {
    setMoment(momentOf(handNo, trick));
    setMarksTapped(marksTapped + 1);
  };
  return (
    <div class="columns reviewing">
      <div class="stack">
        <Summary review={review} nameOf={nameOf} />
        <Marks reviewed={reviewed} onShow={show} />
      </div>
      <div class="stack">
        <h2>{t("review.replay")}</h2>
        <RulesList isBrief rules={review.rules} />
        <Replay
          reviewed={reviewed}
          nameOf={nameOf}
          moment={moment}
          onMove={setMoment}
          cards={replay}
        />
        <DealCheck review={review} info={info} />
      </div>
    </div>
  );
}
