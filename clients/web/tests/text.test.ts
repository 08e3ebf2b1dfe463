import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "vitest";
import firstEn from "../src/text/en";
import laterEn from "../src/text/en/later";
import firstKm from "../src/text/km";
import laterKm from "../src/text/km/later";

const en = { ...firstEn, ...laterEn };
const km = { ...firstKm, ...laterKm };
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

test("the first screen names no text that comes only with the other screens", () => {
  const files = new Set([resolve(SOURCE, "main.tsx")]);
  for (const file of files) {
    const source = readFileSync(file, "utf8");
    for (const [, path] of source.matchAll(/^import (?!type)[^;]*? from "(\.[^"]*)"/gm))
      for (const ending of [".ts", ".tsx", "/index.ts", "/index.tsx"])
        if (existsSync(resolve(dirname(file), path + ending)))
          files.add(resolve(dirname(file), path + ending));
    const named = Object.keys(laterEn).filter((key) =>
      source.includes(key.includes(".") ? `"${key}"` : `t("${key}"`),
    );
    expect(named, file).toEqual([]);
  }
  expect(files).toContain(resolve(SOURCE, "screens/rules-button.tsx"));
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
