// The rules that the player has chosen for their next matches.
import { isStandard, type Rules, STANDARD_RULES } from "hearts-client/rules";
import { ownedSignal } from "../owned";
import { useSignal } from "../signal";

export const PRESETS = {
  standard: STANDARD_RULES,
  short: { ...STANDARD_RULES, target: 50 },
  jack: { ...STANDARD_RULES, jack_of_diamonds: true },
} satisfies Record<string, Rules>;
export type Preset = keyof typeof PRESETS;

const chosen = ownedSignal<Rules>("rules");

export const useChosenRules = (): Rules => useSignal(chosen) ?? STANDARD_RULES;
export const chooseRules = (rules: Rules): void => chosen.keep(isStandard(rules) ? null : rules);

export const areSame = (a: Rules = STANDARD_RULES, b: Rules = STANDARD_RULES): boolean =>
  (Object.keys(STANDARD_RULES) as (keyof Rules)[]).every((name) => a[name] === b[name]);

export const presetOf = (rules: Rules): Preset | "own" =>
  (Object.keys(PRESETS) as Preset[]).find((name) => areSame(PRESETS[name], rules)) ?? "own";

/** A request for a standard match names no rules, so it is the same as one that an older page kept. */
export const wishFor = (rules: Rules): { rules?: Rules } => (isStandard(rules) ? {} : { rules });
