import { codeOf, LEVELS, type Level, WIN_POINTS } from "hearts-client";
import { isStandard, parseCard } from "hearts-client/rules";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hearts, holdings, isReachable, lapsed, user, wasDeleted } from "../hearts";
import { ownedSignal, person } from "../owned";
import { go, route } from "../route";
import { changeSetting, settings } from "../settings";
import { Signal, useSignal } from "../signal";
import { useChosenRules } from "../table/house-rules";
import { startMatch, startOnDevice, wantsUndo } from "../table/start";
import { t } from "../text";
import { Face } from "../ui/card";
import { Button, Toggle } from "../ui/controls";
import { Heading } from "../ui/frames";
import { Icon } from "../ui/icon";
import { useAction } from "../ui/work";
import { isCached } from "../updates";
import { Account, type Task } from "./account";
import { DailyTile } from "./daily/tile";
import { LanguageButton } from "./language-button";
import { PendingNotes } from "./pending";
import { RecoveryNote } from "./recovery-note";
import { Refusal } from "./refusal";
import { RulesButton } from "./rules-button";
import { SignInEnded } from "./sign-in-ended";
import { Unfinished } from "./unfinished";

const PLACES = [
  ["friends", "people"],
  ["board", "trophy"],
  ["record", "chart"],
  ["help", "book"],
  ["settings", "sliders"],
] as const;
const FAN = ["AH", "QS", "KH"].map(parseCard);

const isPractising = ownedSignal<boolean>("practice");
/** Outside the screen, which is made anew for each person: signing out leaves the form open. */
const accountPanel = new Signal<{ task?: Task } | null>(null);
person.watch(() => accountPanel.value && accountPanel.set({}));
route.watch((place) => {
  if (!place.length) return;
  accountPanel.set(null);
  wasDeleted.set(false);
});

export function Home(): JSX.Element {
  const [player, { onDevice }] = [useSignal(user), useSignal(settings)];
  const [isOnline, held] = [useSignal(isReachable), useSignal(holdings)];
  const [panel, isPracticeOn] = [useSignal(accountPanel), Boolean(useSignal(isPractising))];
  const [rules, hasUndo] = [useChosenRules(), Boolean(useSignal(wantsUndo))];
  const practice = isPracticeOn || !isStandard(rules);
  const [isLapsed, isDeleted] = [Boolean(useSignal(lapsed)), useSignal(wasDeleted)];
  const [starting, setStarting] = useState<Level>("easy");
  const action = useAction();
  const isUnranked = !practice && held?.matchesLeft === 0 && (onDevice || !isOnline || isLapsed);
  const start = (level: Level): void =>
    action.run(async () => {
      setStarting(level);
      await startMatch({ difficulty: level, practice, rules }).catch((error) => {
        // The note about the ended sign-in has just appeared, and says it better.
        if (!hearts.isLapsed || codeOf(error) !== "not_signed_in") throw error;
      });
    });
  return (
    <main class="page home">
      <div class="hero">
        <div class="row">
          <LanguageButton />
          <Button testId="account" onClick={() => accountPanel.set({})}>
            <Icon name="person" />
            <bdi class="name">{(!isLapsed && player?.username) || t("account")}</bdi>
          </Button>
        </div>
        <div class="title">
          <span class="fan">
            {FAN.map((card) => (
              <Face key={card} card={card} />
            ))}
          </span>
          <div>
            <Heading>{t("app.name")}</Heading>
            <p>{t("app.tagline")}</p>
          </div>
        </div>
      </div>
      {isDeleted && (
        <p class="note" role="status">
          {t("account.deleted")}
        </p>
      )}
      {panel ? (
        <Account task={panel.task} onClose={() => accountPanel.set(null)} />
      ) : (
        <>
          <SignInEnded onSignIn={() => accountPanel.set({})} />
          <RecoveryNote onMake={() => accountPanel.set({ task: "new_code" })} />
        </>
      )}
      <PendingNotes />
      {isUnranked && (
        <p class="note" data-testid="no-ticket">
          {t("status.no_ticket")}
        </p>
      )}
      <section class="levels" aria-label={t("home.play")}>
        <div class="terms">
          <RulesButton />
          {isStandard(rules) && (
            <Toggle label={t("home.practice")} isOn={isPracticeOn} onChange={isPractising.keep} />
          )}
          {practice && !onDevice && (
            <Toggle label={t("home.undo")} isOn={hasUndo} onChange={wantsUndo.keep} />
          )}
        </div>
        {LEVELS.map((level) => (
          <button
            key={level}
            type="button"
            class={`level ${level}`}
            data-testid={`start-${level}`}
            onClick={() => start(level)}
          >
            <span>
              <b>{t(`level.${level}`)}</b>
              <small>
                {t(action.isBusy && starting === level ? "loading" : `level.${level}.about`)}
              </small>
            </span>
            {practice && (
              <span class="badge practice">
                {isStandard(rules) && <Icon name="bulb" />}
                {t(isStandard(rules) ? "status.practice" : "status.unranked")}
              </span>
            )}
            {!practice && !isUnranked && (
              <span
                class="badge"
                role="img"
                aria-label={t("home.earns", { points: WIN_POINTS[level] })}
              >
                <Icon name="trophy" />+{WIN_POINTS[level]}
              </span>
            )}
          </button>
        ))}
        <DailyTile />
      </section>
      <Refusal
        code={action.problem}
        playOffline={() => startOnDevice({ difficulty: starting, practice, rules })}
      />
      <Unfinished />
      <nav class="places">
        {PLACES.map(([place, icon]) => (
          <Button key={place} testId={`open-${place}`} onClick={() => go([place])}>
            <Icon name={icon} />
            {t(place)}
          </Button>
        ))}
      </nav>
      <div class="panel">
        <Toggle
          label={t("home.on_device")}
          isOn={onDevice}
          onChange={(isOn) => changeSetting("onDevice", isOn)}
        />
      </div>
      <Readiness isOnline={isOnline} />
    </main>
  );
}

function Readiness({ isOnline }: { isOnline: boolean }): JSX.Element {
  const [hasFiles, hasTicket] = [useSignal(isCached), Boolean(useSignal(holdings)?.matchesLeft)];
  return (
    <p class="muted centred">
      {t(isOnline ? "status.online" : "status.offline")}
      {hasFiles && hasTicket && (
        <span data-testid="offline-ready">
          {" · "}
          <Icon name="check" /> {t("status.ready")}
        </span>
      )}
    </p>
  );
}
