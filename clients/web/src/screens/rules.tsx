import { isStandard, JACK_OF_DIAMONDS, type Rules, STANDARD_RULES } from "hearts-client/rules";
import type { JSX } from "preact";
import { goBack } from "../route";
import { chooseRules, PRESETS, type Preset, presetOf, useChosenRules } from "../table/house-rules";
import { t } from "../text";
import { Chip } from "../ui/card";
import { Button, Choice, Toggle } from "../ui/controls";
import { Page } from "../ui/frames";
import { IconButton } from "../ui/icon";
import { useKept } from "../ui/kept";

const TARGETS = [25, 30, 40, 50, 60, 75, 100, 125, 150, 200, 250, 300, 400, 500];
const HAND_COUNTS = Array.from({ length: 20 }, (_, place) => place + 1);
const USUAL_HANDS = 4;
const TOGGLES = ["jack_of_diamonds", "queen_breaks_hearts", "points_on_first_trick"] as const;

export function RulesScreen(): JSX.Element {
  const rules = useChosenRules();
  const [isOpen, setOpen] = useKept("switches", presetOf(rules) === "own");
  return (
    <Page title={t("rules")}>
      <div class="panel list presets" role="radiogroup" aria-label={t("rules")}>
        {(Object.keys(PRESETS) as Preset[]).map((preset) => (
          <label key={preset} class="entry">
            <span>
              <b>{t(`preset.${preset}`)}</b>
              <small>{t(`preset.${preset}.about`)}</small>
            </span>
            {preset === "jack" && <Chip card={JACK_OF_DIAMONDS} rules={PRESETS.jack} />}
            <input
              type="radio"
              name="preset"
              data-testid={`preset-${preset}`}
              checked={preset === presetOf(rules)}
              onChange={() => chooseRules(PRESETS[preset])}
            />
          </label>
        ))}
      </div>
      {isOpen ? (
        <Switches rules={rules} />
      ) : (
        <Button testId="open-switches" onClick={() => setOpen(true)}>
          {t("rules.switches")}
        </Button>
      )}
      <div class="row settled">
        <p class={isStandard(rules) ? "muted" : "note"} role="status">
          {t(isStandard(rules) ? "rules.ranked" : "rules.unranked")}
        </p>
        <Button kind="primary" testId="rules-done" onClick={goBack}>
          {t("rules.done")}
        </Button>
      </div>
    </Page>
  );
}

function Switches({ rules }: { rules: Rules }): JSX.Element {
  const change = (part: Partial<Rules>): void => chooseRules({ ...rules, ...part });
  const length = rules.hands === null ? "target" : "hands";
  return (
    <section class="panel stack" aria-label={t("rules.switches")}>
      <Choice
        label={t("switch.end")}
        options={["target", "hands"] as const}
        value={length}
        text={(each) => t(`switch.end.${each}`)}
        onChange={(each) =>
          change({ target: STANDARD_RULES.target, hands: each === "hands" ? USUAL_HANDS : null })
        }
      />
      <Steps
        label={t(`switch.${length}`)}
        steps={length === "hands" ? HAND_COUNTS : TARGETS}
        value={rules.hands ?? rules.target}
        onChange={(value) => change({ [length]: value })}
      />
      <Choice
        label={t("switch.passing")}
        options={["cycle", "left", "none"] as const}
        value={rules.passing}
        text={(each) => t(`switch.passing.${each}`)}
        onChange={(passing) => change({ passing })}
      />
      <Choice
        label={t("switch.moon")}
        options={["add", "subtract", "either"] as const}
        value={rules.moon}
        text={(each) => t(`switch.moon.${each}`)}
        onChange={(moon) => change({ moon })}
      />
      {rules.moon === "either" && <p class="muted">{t("term.moon.either")}</p>}
      {TOGGLES.map((name) => (
        <Toggle
          key={name}
          label={t(`switch.${name}`)}
          isOn={rules[name]}
          onChange={(isOn) => change({ [name]: isOn })}
        />
      ))}
    </section>
  );
}

function Steps(props: {
  label: string;
  steps: number[];
  value: number;
  onChange(value: number): void;
}): JSX.Element {
  const { label, steps, value, onChange } = props;
  const step = (by: number): void => onChange(steps[steps.indexOf(value) + by] ?? value);
  return (
    <fieldset class="steps row" aria-label={label}>
      <span>{label}</span>
      <IconButton icon="minus" label={t("rules.fewer")} onClick={() => step(-1)} />
      <output>{value}</output>
      <IconButton icon="plus" label={t("rules.more")} onClick={() => step(1)} />
    </fieldset>
  );
}
