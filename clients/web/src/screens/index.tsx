// Every screen but the first. They load just behind it.
import type { JSX } from "preact";
import type { Route } from "../route";
import { Friends } from "./friends";
import { Help } from "./help";
import { Home } from "./home";
import { Join } from "./join";
import { LeaderboardScreen } from "./leaderboard";
import { RecordScreen } from "./record";
import { ReviewScreen } from "./review";
import { SettingsScreen } from "./settings";
import { TableScreen } from "./table";
import { CallBack } from "./table/reconnecting";

export function screenAt([name, first = "", second = ""]: Route): JSX.Element {
  switch (name) {
    case "match":
    case "device":
      return (
        <>
          <TableScreen key={first} isOnline={name === "match"} id={first} />
          {second && <CallBack id={second} />}
        </>
      );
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
