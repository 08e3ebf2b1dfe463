import { persist, within } from "hearts-client";
import { type JSX, render } from "preact";
import { holdings, offline } from "./hearts";
import { arrival } from "./portal";
import { followAddress, type Route, route } from "./route";
import { Friends, Join } from "./screens/friends";
import { Help } from "./screens/help";
import { Home } from "./screens/home";
import { LeaderboardScreen } from "./screens/leaderboard";
import { PortalScreen } from "./screens/portal";
import { RecordScreen } from "./screens/record";
import { ReviewScreen } from "./screens/review";
import { SettingsScreen } from "./screens/settings";
import { TableScreen } from "./screens/table";
import { settings } from "./settings";
import { useSignal } from "./signal";
import { t } from "./text";
import { isCached, registerWorker } from "./updates";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/cards.css";
import "./styles/screens.css";
import "./styles/table.css";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function screenAt([name, first = "", second = ""]: Route): JSX.Element {
  switch (name) {
    case "match":
    case "device":
      return <TableScreen key={first} isOnline={name === "match"} id={first} />;
    case "join":
      return <Join code={first} />;
    case "review":
      return <ReviewScreen key={second} source={first} id={second} />;
    case "friends":
      return <Friends />;
    case "board":
      return <LeaderboardScreen />;
    case "record":
      return <RecordScreen />;
    case "help":
      return <Help />;
    case "settings":
      return <SettingsScreen />;
    default:
      return <Home />;
  }
}

function App(): JSX.Element {
  useSignal(settings);
  const [place, arriving] = [useSignal(route), useSignal(arrival)];
  const screen = arriving ? <PortalScreen {...arriving} /> : screenAt(place);
  const [hasFiles, hasTicket] = [useSignal(isCached), Boolean(useSignal(holdings)?.matchesLeft)];
  return (
    <>
      {screen}
      {screen.type !== Home && hasFiles && hasTicket && (
        <i class="unseen" data-testid="offline-ready" />
      )}
    </>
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

applySettings();
settings.watch(applySettings);
prefersDark.onchange = applySettings;
// The count of waiting results must be right from the first frame.
void Promise.allSettled([followAddress(), within(1500, offline.holdings())]).then(() =>
  render(<App />, document.body),
);
void persist(() => offline.load());
offline.keepSynced();
void registerWorker();
