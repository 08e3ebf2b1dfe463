import { parseCard, type Rules } from "hearts-client/rules";
import type { JSX } from "preact";
import { useChosenRules } from "../table/house-rules";
import { type Key, t } from "../text";
import { CardRow } from "../ui/card";
import { Choice } from "../ui/controls";
import { Page } from "../ui/frames";
import { useKept } from "../ui/kept";
import { RulesList } from "./rules-list";

const TOPICS = ["rules", "tips", "questions"] as const;
type Topic = (typeof TOPICS)[number];

/** A section's title, the cards that illustrate it, and its text if that is not the title's own. */
type Section = [title: Key, cards: string, text?: Key | false];

const moonText = ({ moon }: Rules): Key =>
  moon === "add" ? "rule.moon.text" : `rule.moon.${moon}`;

const sections = (rules: Rules): Record<Topic, (Section | false)[]> => ({
  rules: [
    ["rule.goal", "2H 7H AH QS"],
    rules.jack_of_diamonds && ["rule.jack", "JD"],
    rules.passing === "none"
      ? ["rule.keep", ""]
      : ["rule.pass", "KH AS AD", rules.passing === "left" && "rule.pass.left"],
    ["rule.first", "2C", rules.points_on_first_trick && "rule.first.free"],
    ["rule.follow", "5D JD AS 9D"],
    ["rule.break", "8C KC 4H", !rules.queen_breaks_hearts && "rule.break.hearts"],
    ["rule.moon", "JH QH KH AH QS", moonText(rules)],
    ["rule.end", "", rules.hands !== null && "rule.end.hands"],
  ],
  tips: [
    rules.passing !== "none" && ["tip.danger", "QS KS AS"],
    ["tip.void", "8D KD"],
    ["tip.duck", "TC 9C 3C"],
    ["tip.lead", "2D 3S"],
    ["tip.stop", "6H 3H 4H TH"],
  ],
  questions: [
    ["ask.screen", ""],
    ["ask.score", "5H QS"],
    rules.jack_of_diamonds && ["rule.jack", "JD"],
    ["ask.moon", "KH AH QS", moonText(rules)],
    ["ask.cost", ""],
    ["ask.ranking", ""],
    ["ask.rating", ""],
    ["ask.offline", ""],
    ["ask.peek", ""],
  ],
});

export function HelpTopics({ rules }: { rules: Rules }): JSX.Element {
  const [topic, setTopic] = useKept<Topic>("help", "rules");
  const shown = sections(rules)[topic].filter((section) => section !== false);
  return (
    <>
      <Choice
        hidesLabel
        label={t("help")}
        options={TOPICS}
        value={topic}
        text={(each) => t(`help.${each}`)}
        onChange={setTopic}
      />
      <RulesList isBrief rules={rules} />
      <div class="tiles">
        {shown.map(([title, cards, text]) => (
          <section key={title} class="panel stack">
            <h2>{t(title)}</h2>
            {cards && <CardRow cards={cards.split(" ").map(parseCard)} rules={rules} />}
            <p>{t(text || (`${title}.text` as Key), { n: rules.hands ?? rules.target })}</p>
          </section>
        ))}
      </div>
    </>
  );
}

export const Help = (): JSX.Element => (
  <Page title={t("help")} isWide>
    <HelpTopics rules={useChosenRules()} />
  </Page>
);
