// What the table says aloud, in sound and in passing notices.
import type { Phrase } from "hearts-client";
import type { Cards, Seat, Suit } from "hearts-client/rules";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Director, Happening } from "../../table/director";
import { cardName, errorText, scoreText, seatName, t } from "../../text";
import { sound } from "../../ui/sound";

const NOTICE_MS = 2800;
const LINES_KEPT = 12;

export interface Notice {
  kind: string;
  text: string;
  cards?: Cards;
  suit?: Suit | undefined;
}

export interface Commentary {
  /** For a screen reader, each with a key. */
  lines: [number, string][];
  notices: Notice[];
  phrases: Record<Seat, Phrase | undefined>;
  notify(notice: Notice): void;
  clearNotices(): void;
}

let lineCount = 0;

export function useCommentary(director: Director): Commentary {
  const [lines, setLines] = useState<[number, string][]>([]);
  const [notices, setNotices] = useState<Notice[]>([]);
  const [phrases, setPhrases] = useState<Commentary["phrases"]>({});

  const speak = (text: string): void =>
    setLines((old) => [...old.slice(-LINES_KEPT), [lineCount++, text]]);

  const clearNotices = (): void => setNotices([]);

  function notify(notice: Notice): void {
    speak(notice.text);
    setNotices((old) => [...old.filter(({ kind }) => kind !== notice.kind).slice(-1), notice]);
    const ms = Math.max(NOTICE_MS, 70 * notice.text.length);
    setTimeout(() => setNotices((old) => old.filter((each) => each !== notice)), ms);
  }

  function tell(happening: Happening): void {
    const { scene, latest } = director.show.value;
    const [own, players] = [scene?.seat ?? 0, "players" in happening ? happening : latest];
    const name = "seat" in happening ? seatName(happening.seat, own, players?.players) : "";
    switch (happening.kind) {
      case "played":
        speak(t("said.played", { name, card: cardName(happening.card) }));
        sound("played");
        break;
      case "took":
        speak(t("said.took", { name, points: scoreText(happening.points) }));
        sound("took");
        break;
      case "first_heart":
      case "queen": {
        const isLate = happening.kind === "first_heart" && happening.wasBroken;
        const text = t(isLate ? "cue.first_heart.late" : `cue.${happening.kind}`);
        notify({ kind: happening.kind, text, cards: [happening.card] });
        sound(happening.kind);
        break;
      }
      case "jack":
        notify({ kind: "jack", text: t("cue.jack"), cards: [happening.card] });
        break;
      case "undone":
        clearNotices();
        speak(t("coach.undone"));
        break;
      case "received":
        speak(happening.cards.map(cardName).join(", "));
        notify({ kind: "received", text: t("said.received"), cards: happening.cards });
        break;
      case "refused":
        notify({ kind: "refused", text: errorText(happening.code) });
        break;
      case "left":
      case "sat_down":
      case "stood_in":
        if (happening.seat !== own)
          notify({ kind: happening.kind, text: t(`cue.${happening.kind}`, { name }) });
        break;
      case "won":
        sound("won");
        break;
      case "said": {
        const { seat, phrase } = happening;
        speak(`${name}: ${t(`phrase.${phrase}`)}`);
        setPhrases((old) => ({ ...old, [seat]: phrase }));
        setTimeout(
          () => setPhrases((old) => (old[seat] === phrase ? { ...old, [seat]: undefined } : old)),
          NOTICE_MS,
        );
      }
    }
  }

  useLayoutEffect(
    () => director.happenings.watch((happening) => happening && tell(happening)),
    [director],
  );
  return { lines, notices, phrases, notify, clearNotices };
}
