import type { Phrase } from "hearts-client";
import type { JSX } from "preact";
import { t } from "../../text";
import { Button } from "../../ui/controls";

export const IN_PLAY: Phrase[] = ["hello", "well_played", "oops", "thanks", "hurry", "good_game"];
export const AFTER_PLAY: Phrase[] = ["good_game", "well_played", "thanks"];

export const Phrases = (props: { among: Phrase[]; say(phrase: Phrase): void }): JSX.Element => (
  <div class="phrases">
    {props.among.map((phrase) => (
      <Button key={phrase} testId={`say-${phrase}`} onClick={() => props.say(phrase)}>
        {t(`phrase.${phrase}`)}
      </Button>
    ))}
  </div>
);
