// What the recording of a release and its test have in common.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "@playwright/test";
import { hand, PLAYABLE } from "../player";

export const USERNAME = "សុខា Dara";

export const VERSIONS = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith(".json"))
  .map((name) => basename(name, ".json"));

export const filesOf = (version: string) => ({
  browser: join(import.meta.dirname, `${version}.json`),
  backup: join(import.meta.dirname, `${version}.db.gz`),
});

/** Opens a match, and gives the cards in the hand and on the table. */
export async function cardsAt(page: Page, address: string) {
  await page.evaluate((hash) => {
    location.hash = hash;
  }, address);
  await page.locator(PLAYABLE).first().waitFor();
  const trick = await page
    .locator("[data-played]")
    .evaluateAll((cards) => cards.map(({ dataset }) => `${dataset.seat}:${dataset.played}`));
  return { hand: await hand(page), trick };
}

export const finalTotals = async (page: Page) =>
  (await page.getByTestId("match-result").locator("tfoot td").allInnerTexts()).map(Number);
