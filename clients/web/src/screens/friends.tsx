import { LEVELS, type Level } from "hearts-client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts } from "../hearts";
import { orderMatch, type Wish } from "../table/orders";
import { sitAt, startOnDevice } from "../table/start";
import { t } from "../text";
import { Button, Choice, Field, Form } from "../ui/controls";
import { Page, Problem } from "../ui/frames";
import { type Action, Loaded, useAction, useLoaded } from "../ui/work";
import { Refusal } from "./refusal";

const sitAtNew = async (wish: Wish): Promise<void> => sitAt(await orderMatch(wish), true);
const sitAtCode = async (code = ""): Promise<void> => sitAt(await hearts.join(code), true);

export function Friends(): JSX.Element {
  const [humans, setHumans] = useState(4);
  const [difficulty, setDifficulty] = useState<Level>("normal");
  const [seconds, setSeconds] = useState(45);
  const [quick, make, join] = [useAction(), useAction(), useAction()];
  const label = (action: Action, idle: string): string => (action.isBusy ? t("loading") : idle);
  const playOffline = (): Promise<void> => startOnDevice(difficulty, false, true);
  return (
    <Page title={t("friends.title")}>
      <section class="panel stack">
        <p class="muted">{t("friends.quick.about")}</p>
        <Button
          kind="primary"
          testId="quick-match"
          onClick={() => quick.run(() => sitAtNew("quick"))}
        >
          {label(quick, t("friends.quick"))}
        </Button>
        <Refusal code={quick.problem} playOffline={playOffline} />
      </section>
      <section class="panel stack">
        <h2>{t("friends.make")}</h2>
        <Choice
          label={t("friends.people")}
          options={[2, 3, 4]}
          value={humans}
          text={String}
          onChange={setHumans}
        />
        <Choice
          label={t("friends.bots")}
          options={LEVELS}
          value={difficulty}
          text={(level) => t(`level.${level}`)}
          onChange={setDifficulty}
        />
        <Choice
          label={t("friends.seconds")}
          options={[20, 45, 90]}
          value={seconds}
          text={String}
          onChange={setSeconds}
        />
        <Button
          kind="primary"
          testId="make-table"
          onClick={() => make.run(() => sitAtNew({ difficulty, humans, turn_seconds: seconds }))}
        >
          {label(make, t("friends.make"))}
        </Button>
        <Refusal code={make.problem} playOffline={playOffline} />
      </section>
      <section class="panel stack">
        <h2>{t("friends.join.title")}</h2>
        <Form onSubmit={({ code }) => join.run(() => sitAtCode(code))}>
          <Field label={t("friends.code")} name="code" autocomplete="off" />
          <Problem code={join.problem} />
          <button type="submit" class="button primary" data-testid="join-table">
            {label(join, t("friends.join"))}
          </button>
        </Form>
      </section>
      <p class="muted centred">{t("friends.unranked")}</p>
    </Page>
  );
}

/** Where an invitation link leads. It seats whoever opens it. */
export function Join({ code }: { code: string }): JSX.Element {
  const joining = useLoaded(async () => sitAtCode(decodeURIComponent(code)), code);
  return (
    <Page title={t("friends.join.title")}>
      <Loaded from={joining}>{() => null}</Loaded>
    </Page>
  );
}
