import { isStandard, STANDARD_RULES } from "hearts-client/rules";
import type { JSX } from "preact";
import { go } from "../route";
import { chooseRules, presetOf, useChosenRules } from "../table/house-rules";
import { t } from "../text";
import { Icon, IconButton } from "../ui/icon";

/** Says which rules the next match will have, and leads to the others. */
export function RulesButton(): JSX.Element {
  const rules = useChosenRules();
  const isHouse = !isStandard(rules);
  return (
    <div class={`chosen-rules row ${isHouse ? "note" : ""}`}>
      <button type="button" class="entry" data-testid="open-rules" onClick={() => go(["rules"])}>
        <span>{t("home.rules", { name: t(`preset.${presetOf(rules)}`) })}</span>
        <Icon name="next" />
      </button>
      {isHouse && (
        <IconButton
          icon="close"
          label={t("home.rules.reset")}
          onClick={() => chooseRules(STANDARD_RULES)}
        />
      )}
    </div>
  );
}
