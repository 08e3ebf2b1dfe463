import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import en from "../src/text/en";
import km from "../src/text/km";

const SOURCE = resolve(import.meta.dirname, "../src");
const SAME_IN_BOTH = ["rank.11", "rank.12", "rank.13", "card", "review.hash", "settings.lang.en"];
const blanks = (text: string) => (text.match(/\{\w+\}/g) ?? []).sort();

test("Khmer has every string that English has, with the same blanks", () => {
  expect(Object.keys(km)).toEqual(Object.keys(en));
  for (const [key, text] of Object.entries(en)) expect(blanks(km[key]), key).toEqual(blanks(text));
});

test("Khmer is in Khmer script, with ASCII digits and no suit signs", () => {
  for (const [key, text] of Object.entries(km)) {
    if (!SAME_IN_BOTH.includes(key)) expect(text, key).toMatch(/\p{Script=Khmer}/u);
    expect(text, key).not.toMatch(/[០-៩♠-♧]/);
  }
});

test("no screen has words of its own", () => {
  const screens = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".tsx"),
  );
  expect(screens.length).toBeGreaterThan(20);
  for (const name of screens) {
    const source = readFileSync(resolve(SOURCE, name), "utf8");
    expect(source, name).not.toMatch(
      />\s*\p{L}[\p{L}\p{M} ,.!?']+\s*<\/|(label|title|placeholder)="/u,
    );
  }
});
