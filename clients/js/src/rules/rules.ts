/** The rules of one match, as they go over the wire. */
export interface Rules {
  /** The total that ends the match. It is ignored where `hands` is set. */
  readonly target: number;
  readonly hands: number | null;
  readonly passing: "cycle" | "left" | "none";
  readonly jack_of_diamonds: boolean;
  readonly moon: "add" | "subtract" | "either";
  readonly queen_breaks_hearts: boolean;
  readonly points_on_first_trick: boolean;
}

export const STANDARD_RULES: Rules = Object.freeze({
  target: 100,
  hands: null,
  passing: "cycle",
  jack_of_diamonds: false,
  moon: "add",
  queen_breaks_hearts: true,
  points_on_first_trick: false,
});

const NAMES = Object.keys(STANDARD_RULES) as (keyof Rules)[];

export const isStandard = (rules: Rules): boolean =>
  NAMES.every((name) => rules[name] === STANDARD_RULES[name]);

/** What a rule may be, in words and as a test. */
type Allowed = readonly [string, (value: unknown) => boolean];

const oneOf = (...values: unknown[]): Allowed => [
  values.join(" or "),
  (value) => values.includes(value),
];
const between = (least: number, most: number): Allowed => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
];

function allowedFor(name: keyof Rules): Allowed {
  if (name === "target") return between(25, 500);
  if (name === "hands") return between(1, 20);
  if (name === "passing") return oneOf("cycle", "left", "none");
  return name === "moon" ? oneOf("add", "subtract", "either") : oneOf(true, false);
}

/** The whole rules, from those that differ from the standard. A `RangeError` names a bad one. */
export function readRules(given: Partial<Rules> = {}): Rules {
  if (!given || typeof given !== "object" || Array.isArray(given))
    throw new RangeError(`rules are an object, not ${JSON.stringify(given)}`);
  const rules = { ...STANDARD_RULES };
  for (const [name, value] of Object.entries(given) as [keyof Rules, unknown][]) {
    if (!NAMES.includes(name)) throw new RangeError(`there is no rule called ${name}`);
    if (value === undefined || value === STANDARD_RULES[name]) continue;
    const [words, allows] = allowedFor(name);
    if (!allows(value)) throw new RangeError(`${name} is ${words}, not ${JSON.stringify(value)}`);
    Object.assign(rules, { [name]: value });
  }
  return rules;
}
