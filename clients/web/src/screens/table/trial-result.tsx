import { at, SEATS } from "hearts-client/rules";
import type { JSX } from "preact";
import { gainOf } from "../../table/moon";
import type { Scene } from "../../table/scene";
import { backToReview } from "../../table/trial";
import { scoreText, seatName, t } from "../../text";
import { Button } from "../../ui/controls";
import { Heading } from "../../ui/frames";
import { stopRepeatedTap } from "../../ui/last-tap";
import { Moon, type NameOf } from "./sheet";

type Scores = readonly number[];

/** The hand's score as it was in the match, and as it is after this try. */
export function TrialResult(props: { scene: Scene; before: Scores; again(): void }): JSX.Element {
  const { scene, before, again } = props;
  const after = at(scene.scores, scene.scores.length - 1);
  const gain = gainOf(scene.seat, before, after);
  const isPlain = gain === at(before, scene.seat) - at(after, scene.seat);
  const seats = SEATS.map((place) => (scene.seat + place) % 4);
  const nameOf: NameOf = (seat) => seatName(seat, scene.seat);
  const verdict = gain > 0 ? "trial.better" : gain < 0 ? "trial.worse" : "trial.same";
  const row = (name: "then" | "now", scores: Scores): JSX.Element => (
    <tr class={name === "now" ? "own" : ""} data-testid={`trial-${name}`}>
      <th scope="row">{t(`trial.${name}`)}</th>
      {seats.map((seat) => (
        <td key={seat}>{scoreText(scores[seat])}</td>
      ))}
    </tr>
  );
  return (
    <main class="page trial" data-testid="trial-result" onClickCapture={stopRepeatedTap}>
      <div class="hero centred">
        <p>{t("table.hand_no", { n: scene.handNo })}</p>
        <Heading>{t(verdict, { points: Math.abs(gain) })}</Heading>
        {!isPlain && <p>{t("trial.moon")}</p>}
      </div>
      <table class="figures panel">
        <thead>
          <tr>
            <td />
            {seats.map((seat) => (
              <th key={seat} scope="col">
                {nameOf(seat)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row("then", before)}
          {row("now", after)}
        </tbody>
      </table>
      <Moon scene={scene} nameOf={nameOf} />
      <div class="stack ways-on">
        <Button kind="primary" testId="back-to-review" onClick={backToReview}>
          {t("trial.back")}
        </Button>
        <Button testId="another-try" onClick={again}>
          {t("trial.another")}
        </Button>
      </div>
      <p class="muted centred">{t("trial.luck")}</p>
    </main>
  );
}
