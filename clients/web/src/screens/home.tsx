import { LEVELS, type Level, WIN_POINTS } from "hearts-client";
import { parseCard } from "hearts-client/rules";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { holdings, isReachable, user, wasSignedOut } from "../hearts";
import { go } from "../route";
import { changeSetting, settings } from "../settings";
import { useSignal } from "../signal";
import { startMatch, startOnDevice } from "../table/start";
import { t } from "../text";
import { Face } from "../ui/card";
import { Button, Toggle } from "../ui/controls";
import { Heading } from "../ui/frames";
import { Icon } from "../ui/icon";
import { useAction } from "../ui/work";
import { isCached } from "../updates";
import { Account } from "./account";
import { PendingNotes } from "./pending";
import { Refusal } from "./refusal";
import { Unfinished } from "./unfinished";

const PLACES = [
  ["friends", "people"],
  ["board", "trophy"],
  ["record", "chart"],
  ["help", "book"],
  ["settings", "sliders"],
] as const;
const FAN = ["AH", "QS", "KH"].map(parseCard);

export function Home(): JSX.Element {
  const [player, { lang, onDevice }] = [useSignal(user), useSignal(settings)];
  const [isOnline, held, isSignedOut] = [
    useSignal(isReachable),
    useSignal(holdings),
    useSignal(wasSignedOut),
  ];
  const [isAccountOpen, setAccountOpen] = useState(false);
  const [practice, setPractice] = useState(false);
  const [starting, setStarting] = useState<Level>("easy");
  const action = useAction();
  const otherLang = lang === "km" ? "en" : "km";
  const isUnranked = held?.matchesLeft === 0 && (onDevice || !isOnline);
  const start = (level: Level): void =>
    action.run(() => {
      setStarting(level);
      return startMatch(level, practice);
    });
  return (
    <main class="page home">
      <div class="hero">
        <div class="row">
          <Button onClick={() => changeSetting("lang", otherLang)}>
            <span lang={otherLang}>{t(`settings.lang.${otherLang}`)}</span>
          </Button>
          <Button testId="account" onClick={() => setAccountOpen(true)}>
            <Icon name="person" />
            <bdi class="name">{player?.username ?? t("account")}</bdi>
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
      {isAccountOpen && <Account onClose={() => setAccountOpen(false)} />}
      {isSignedOut && <p class="note">{t("status.signed_out")}</p>}
      <PendingNotes />
      {isUnranked && (
        <p class="note" data-testid="no-ticket">
          {t("status.no_ticket")}
        </p>
      )}
      <section class="levels" aria-label={t("home.play")}>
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
      </section>
      <Refusal code={action.problem} playOffline={() => startOnDevice(starting, practice)} />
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
        <Toggle label={t("home.practice")} isOn={practice} onChange={setPractice} />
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
