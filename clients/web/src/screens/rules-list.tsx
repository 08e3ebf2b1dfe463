// A match's rules, in a few words each.
import { JACK_OF_DIAMONDS, type Rules, STANDARD_RULES } from "hearts-client/rules";
import type { JSX } from "preact";
import { t } from "../text";
import { Chip } from "../ui/card";

function lengthText({ target, hands }: Rules): string {
  if (hands === null) return t("term.target", { n: target });
  return t(hands === 1 ? "term.one_hand" : "term.hands", { n: hands });
}

const lines = (rules: Rules): string[] => [
  lengthText(rules),
  t(`term.jack.${rules.jack_of_diamonds}`),
  t(`term.passing.${rules.passing}`),
  t(`term.moon.${rules.moon}`),
  t(`term.queen.${rules.queen_breaks_hearts}`),
  t(`term.first.${rules.points_on_first_trick}`),
];

/** Those that are not the standard's. */
export const houseLines = (rules: Rules): string[] =>
  lines(rules).filter((line) => !lines(STANDARD_RULES).includes(line));

/** The house rules first, and then the others unless `isBrief`. */
export function RulesList(props: {
  rules: Rules;
  isBrief?: boolean;
  isDaily?: boolean;
}): JSX.Element {
  const { rules, isBrief, isDaily } = props;
  const house = houseLines(rules);
  return (
    <>
      {house.length > 0 && (
        <section class="note rules-list" data-testid="house-rules">
          <h2>{t(isDaily ? "daily" : "status.house_rules")}</h2>
          <ul>
            {house.map((line) => (
              <li key={line}>
                {line}{" "}
                {line === t("term.jack.true") && <Chip card={JACK_OF_DIAMONDS} rules={rules} />}
              </li>
            ))}
          </ul>
        </section>
      )}
      {!isBrief && (
        <ul class="rules-list">
          {lines(rules).map((line) => house.includes(line) || <li key={line}>{line}</li>)}
        </ul>
      )}
    </>
  );
}
