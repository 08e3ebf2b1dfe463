// Every screen but the first. They load just behind it.
import type { JSX } from "preact";
import type { Route } from "../route";
import { sitOnDevice, sitOnline } from "../table/sitting";
import { addTexts } from "../text";
import en from "../text/en/later";
import km from "../text/km/later";
import { DailyScreen } from "./daily";
import { Friends } from "./friends";
import { Help } from "./help";
import { Home } from "./home";
import { Join } from "./join";
import { LeaderboardScreen } from "./leaderboard";
import { RecordScreen } from "./record";
import { ReplayScreen } from "./replay";
import { ReviewScreen } from "./review";
import { RulesScreen } from "./rules";
import { SettingsScreen } from "./settings";
import { TableScreen } from "./table";
import { CallBack } from "./table/reconnecting";

addTexts({ en, km });

export function screenAt([name, first = "", second = "", third = ""]: Route): JSX.Element {
  switch (name) {
    case "match":
    case "device":
      return (
        <>
          <TableScreen
            key={first}
            sit={() => (name === "match" ? sitOnline : sitOnDevice)(first)}
          />
          {second && <CallBack id={second} />}
        </>
      );
    case "try":
      return <TableScreen key={first} sit={() => sitOnDevice(first)} />;
    case "join":
      return <Join code={first} />;
    case "review":
      return <ReviewScreen key={second} source={first} id={second} level={third} />;
    case "replay":
      return <ReplayScreen token={first} hand={second} trick={third} />;
    case "daily":
      return <DailyScreen day={first} />;
    case "friends":
      return <Friends />;
    case "rules":
      return <RulesScreen />;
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
