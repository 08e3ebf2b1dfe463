import { lazily, persist, within } from "hearts-client";
import { Fragment, type JSX, render } from "preact";
import { hearts, holdings, offline } from "./hearts";
import { person } from "./owned";
import { arrival } from "./portal";
import { followAddress, type Route, route } from "./route";
import { Home } from "./screens/home";
import { PortalScreen } from "./screens/portal";
import { settings } from "./settings";
import { Signal, useSignal } from "./signal";
import { t } from "./text";
import { Page } from "./ui/frames";
import { watchTaps } from "./ui/last-tap";
import { wakeSoundOnTouch } from "./ui/sound";
import { isCached, registerWorker } from "./updates";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/form.css";
import "./styles/cards.css";
import "./styles/home.css";
import "./styles/screens.css";
import "./styles/rules.css";
import "./styles/review.css";
import "./styles/scores.css";
import "./styles/daily.css";
import "./styles/room.css";
import "./styles/table.css";
import "./styles/seats.css";
import "./styles/trick.css";
import "./styles/table-sizes.css";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const loadScreens = lazily(
  () => import("./screens"),
  (module) => screens.set(module),
);
const screens = new Signal<typeof import("./screens") | null>(null);

const Arriving = (): JSX.Element => (
  <Page title={t("app.name")}>
    <p class="muted centred" role="status">
      {t("loading")}
    </p>
  </Page>
);

function screenAt(place: Route): JSX.Element {
  if (!place.length) return <Home />;
  return screens.value?.screenAt(place) ?? <Arriving />;
}

function App(): JSX.Element {
  useSignal(settings);
  useSignal(screens);
  const [place, arriving] = [useSignal(route), useSignal(arrival)];
  const screen = arriving ? <PortalScreen {...arriving} /> : screenAt(place);
  const [hasFiles, hasTicket] = [useSignal(isCached), Boolean(useSignal(holdings)?.matchesLeft)];
  return (
    <Fragment key={useSignal(person)}>
      {screen}
      {screen.type !== Home && hasFiles && hasTicket && (
        <i class="unseen" data-testid="offline-ready" />
      )}
    </Fragment>
  );
}

function applySettings(): void {
  const { lang, speed, theme, fourColours } = settings.value;
  const root = document.documentElement;
  root.lang = lang;
  root.dataset.speed = speed;
  root.classList.toggle("dark", theme === "auto" ? prefersDark.matches : theme === "dark");
  root.classList.toggle("four-colours", fourColours);
  document.title = t("app.name");
}

/** Syncing makes a guest, and a whole chat may open a shared match only to watch it. */
function keepSyncedOncePlaying(): void {
  const isWatching = (): boolean => route.value[0] === "replay" && !hearts.user;
  if (!isWatching()) return void offline.keepSynced();
  const stop = route.watch(() => {
    if (isWatching()) return;
    stop();
    offline.keepSynced();
  });
}

applySettings();
watchTaps();
wakeSoundOnTouch();
settings.watch(applySettings);
prefersDark.onchange = applySettings;
// The count of waiting results must be right from the first frame.
void Promise.allSettled([followAddress(), within(1500, offline.holdings())]).then(() =>
  render(<App />, document.body),
);
// The screens first, so that on a slow network the bots do not hold up an online table.
void persist(loadScreens).then(() => persist(() => offline.load()));
keepSyncedOncePlaying();
void registerWorker();
