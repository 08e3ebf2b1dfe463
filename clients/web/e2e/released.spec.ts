import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { INSTANT, openOnDevice, play, playLastOf, signIn, stored, waiting } from "./player";
import { cardsAt, filesOf, finalTotals, USERNAME, VERSIONS } from "./released/device";
import { test } from "./server";

for (const version of VERSIONS) {
  test.describe(`a browser that ${version} was used in`, () => {
    const files = filesOf(version);
    const { storage, unfinished } = JSON.parse(readFileSync(files.browser, "utf8"));

    test.use({
      storageState: ({ server }, use) =>
        use({ cookies: [], origins: [{ origin: server.url, ...storage }] }),
    });

    test.beforeEach(async ({ page, server }) => {
      const [database, backup] = [server.newDatabase(), join(server.folder, "backup.db")];
      writeFileSync(backup, gunzipSync(readFileSync(files.backup)));
      server.run(["restore", backup], database);
      // Or the online match would expire two weeks after it was recorded.
      await server.start({ ...database, HEARTS_IDLE_MATCH_SECONDS: `${3650 * 86_400}` });
      await page.goto(INSTANT);
    });

    test("the results that it queued upload, and count once", async ({ page, server }) => {
      await waiting(page, 4);
      const queued = await stored(page, "results");
      expect(await server.pointsOf(USERNAME)).toBe(10);

      // The account had won at Expert, and the guest at Normal. Each had also lost at Expert.
      await signIn(page, USERNAME, "login");
      await waiting(page, 0);
      expect(await server.pointsOf(USERNAME)).toBe(10 + 100 + 30);
      await expect(page.getByTestId("rejected-result")).toContainText("does not know its ticket");

      await stored(page, "results", ...queued);
      await page.reload();
      await expect.poll(() => stored(page, "results")).toHaveLength(1);
      await page.getByTestId("open-record").click();
      await expect(page.getByRole("row", { name: "Played" }).getByRole("cell")).toHaveText([
        "1",
        "1",
        "3",
      ]);
      await expect(page.getByRole("row", { name: "Won" }).getByRole("cell")).toHaveText([
        "1",
        "1",
        "1",
      ]);

      await page.getByTestId("played").first().click();
      await page.getByTestId("check-deal").click();
      await expect(page.getByTestId("deal-check")).toHaveAttribute("data-fair", "true");
    });

    test("the matches that it saved resume at the same cards, and end as they did there", async ({
      page,
    }) => {
      await expect(page.getByLabel("Play on this device")).toBeChecked();
      await expect(page.getByTestId("resume")).toHaveCount(1);
      await signIn(page, USERNAME, "login");
      await page.getByRole("button", { name: "Show more" }).click();
      await expect(page.getByTestId("resume")).toHaveCount(5);

      for (const { address, cards, ending } of unfinished) {
        expect(await cardsAt(page, address)).toEqual(cards);
        if (ending) {
          const { moves } = await openOnDevice(page);
          await play(page, { moves: ending.moves, most: 15 });
          await playLastOf(page, [...moves, ...ending.moves]);
          expect(await finalTotals(page)).toEqual(ending.totals);
        } else {
          // The online match has no recorded ending.
          await play(page, { isReckless: true });
        }
        await page.getByTestId("go-home").click();
      }

      await waiting(page, 0);
      await page.getByTestId("open-record").click();
      await expect(page.getByRole("row", { name: "Played" }).getByRole("cell")).toHaveText([
        "2",
        "3",
        "4",
      ]);
    });
  });
}
