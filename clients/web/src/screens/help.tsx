import { parseCard } from "hearts-client/rules";
import type { JSX } from "preact";
import { type Key, t } from "../text";
import { CardRow } from "../ui/card";
import { Choice } from "../ui/controls";
import { Page } from "../ui/frames";
import { useKept } from "../ui/kept";

/** Each section's text, and the cards that illustrate it. */
const TOPICS = {
  rules: {
    "rule.goal": "2H 7H AH QS",
    "rule.pass": "KH AS AD",
    "rule.first": "2C",
    "rule.follow": "5D JD AS 9D",
    "rule.break": "8C KC 4H",
    "rule.moon": "JH QH KH AH QS",
    "rule.end": "",
  },
  tips: {
    "tip.danger": "QS KS AS",
    "tip.void": "8D KD",
    "tip.duck": "TC 9C 3C",
    "tip.lead": "2D 3S",
    "tip.stop": "6H 3H 4H TH",
  },
  questions: {
    "ask.screen": "",
    "ask.score": "5H QS",
    "ask.moon": "KH AH QS",
    "ask.ranking": "",
    "ask.offline": "",
    "ask.peek": "",
  },
} satisfies Record<string, Partial<Record<Key, string>>>;
type Topic = keyof typeof TOPICS;

export function HelpTopics(): JSX.Element {
  const [topic, setTopic] = useKept<Topic>("help", "rules");
  return (
    <>
      <Choice
        hidesLabel
        label={t("help")}
        options={Object.keys(TOPICS) as Topic[]}
        value={topic}
        text={(each) => t(`help.${each}`)}
        onChange={setTopic}
      />
      <div class="tiles">
        {Object.entries(TOPICS[topic]).map(([key, cards]) => (
          <section key={key} class="panel stack">
            <h2>{t(key as Key)}</h2>
            {cards && <CardRow cards={cards.split(" ").map(parseCard)} />}
            <p>{t(`${key}.text` as Key)}</p>
          </section>
        ))}
      </div>
    </>
  );
}

export const Help = (): JSX.Element => (
  <Page title={t("help")} isWide>
    <HelpTopics />
  </Page>
);
