import { LEVELS, type Level } from "hearts-client";
import { isStandard } from "hearts-client/rules";
import type { JSX } from "preact";
import { route } from "../route";
import { useChosenRules, wishFor } from "../table/house-rules";
import { leaveMatch } from "../table/known";
import { orderMatch, type Wish } from "../table/orders";
import { sitAt, startOnDevice } from "../table/start";
import { t } from "../text";
import { Button, Choice } from "../ui/controls";
import { Field, Form } from "../ui/form";
import { Page, Problem } from "../ui/frames";
import { useKept } from "../ui/kept";
import { type Action, useAction } from "../ui/work";
import { sitAtCode } from "./join";
import { Refusal } from "./refusal";
import { RulesButton } from "./rules-button";
import { SignInEnded } from "./sign-in-ended";

async function sitAtNew(wish: Wish): Promise<void> {
  const from = route.value;
  const match = await orderMatch(wish);
  if (route.value === from) sitAt(match, true);
  // The player went Back before the answer came.
  else if (wish === "quick" && !route.value.length) await leaveMatch(match.id);
}

export function Friends(): JSX.Element {
  const [humans, setHumans] = useKept("humans", 4);
  const [difficulty, setDifficulty] = useKept<Level>("level", "normal");
  const [seconds, setSeconds] = useKept("seconds", 45);
  const [quick, make, join] = [useAction(), useAction(), useAction()];
  const label = (action: Action, idle: string): string => (action.isBusy ? t("loading") : idle);
  const rules = useChosenRules();
  const table = { difficulty, humans, turn_seconds: seconds, ...wishFor(rules) };
  const playOffline = (): Promise<void> =>
    startOnDevice({ difficulty, practice: !isStandard(rules), rules }, true);
  return (
    <Page title={t("friends.title")}>
      <SignInEnded />
      <section class="panel stack">
        <p class="muted">
          {t("friends.quick.about")} {!isStandard(rules) && t("rules.quick")}
        </p>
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
        <RulesButton />
        <Button kind="primary" testId="make-table" onClick={() => make.run(() => sitAtNew(table))}>
          {label(make, t("friends.make"))}
        </Button>
        <Refusal code={make.problem} playOffline={playOffline} />
      </section>
      <section class="panel stack">
        <h2>{t("friends.join.title")}</h2>
        <Form onSubmit={({ code = "" }) => join.run(() => sitAtCode(code))}>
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
