import { expect, type Page } from "@playwright/test";
import { chooseShortMatch, hand, INSTANT, PLAYABLE, play, sightings } from "./player";
import { test } from "./server";

test("three browsers sit at one table, finish a match and have a rematch", async ({
  page: host,
  browser,
  baseURL,
}) => {
  const byLink = await browser.newPage({ baseURL, serviceWorkers: "block" });
  const byCode = await browser.newPage({ baseURL, serviceWorkers: "block" });
  const people = [host, byLink, byCode];
  await host.goto(`${INSTANT}#/friends`);
  await host.getByRole("radio", { name: "Easy" }).check();
  await host.getByRole("radio", { name: "90" }).check();
  await chooseShortMatch(host);
  await host.getByTestId("make-table").click();

  const link = await host.getByTestId("table-link").inputValue();
  await byLink.goto(`${link}?lang=km&speed=instant`);
  await byCode.goto(`${INSTANT}#/friends`);
  await byCode.locator("input[name=code]").fill(`Come and play! ${link}?from=chat`);
  await byCode.getByTestId("join-table").click();
  await expect(host.locator("[data-connected=true]").filter({ hasText: "Here" })).toHaveCount(3);
  await expect(byCode.getByTestId("terms")).toContainText("Easy · 90 s a turn");
  await expect(byCode.getByTestId("start-now")).toHaveCount(0);
  await host.getByTestId("start-now").click();

  for (const [seat, person] of people.entries()) {
    await expect(person.locator(PLAYABLE)).toHaveCount(13);
    await expect(person.getByTestId(`seat-${seat}`)).toHaveClass(/at-0/);
    await expect(person.getByTestId(`seat-${seat}`).getByRole("timer")).toBeVisible();
    await expect(person.getByTestId("hint")).toHaveCount(0);
  }
  expect(new Set((await Promise.all(people.map(hand))).flat()).size).toBe(39);
  const phrases = await sightings(byLink, "[data-testid=phrase]");
  await host.getByTestId("say").click();
  await host.getByTestId("say-hello").click();
  await expect.poll(phrases).toEqual(["សួស្ដី!"]);

  const won = await Promise.all(people.map((person) => play(person)));
  expect(won.filter(Boolean).length).toBeLessThan(2);
  const totals = await Promise.all(
    people.map((person) => person.locator("tfoot td").allInnerTexts()),
  );
  for (const seat of [1, 2])
    expect(totals[seat]).toEqual([...totals[0].slice(seat), ...totals[0].slice(0, seat)]);

  const names = async (person: Page) =>
    (await person.getByTestId("standings").locator(".name").allInnerTexts()).map((name) =>
      name.replace(" (you)", ""),
    );
  expect(new Set(await names(host)).size).toBe(4);
  expect(await names(byCode)).toEqual(await names(host));
  const ownName = await byCode.locator(".own .name").innerText();
  expect(ownName).toMatch(/^\w+ \(you\)$/);

  await byCode.reload();
  await byCode.getByTestId("say-good_game").click();
  await expect(host.getByTestId("phrase")).toHaveText("Good game!");
  await host.getByTestId("open-review").click();
  await host.getByTestId("review").waitFor();
  await byLink.getByTestId("play-again").click();
  await byLink.getByTestId("seats").waitFor();
  await host.goBack();
  await expect(host.getByTestId("play-again")).toHaveText("Join the rematch");
  await expect(host.getByTestId("phrase")).toHaveText("Good game!");
  for (const person of [host, byCode]) await person.getByTestId("play-again").click();
  for (const person of people) await expect(person.locator(PLAYABLE)).toHaveCount(13);
  await expect(byCode.locator(".at-0 .name")).toHaveText(ownName);
  await Promise.all([byLink.close(), byCode.close()]);
});

test("one tap finds a quick match, which bots fill after a short wait", async ({ page }) => {
  await page.goto(`${INSTANT}#/friends`);
  await page.getByTestId("quick-match").click();
  await expect(page.locator(PLAYABLE)).toHaveCount(13);
  await expect(page.getByTestId("mode")).toHaveText("Quick match · Online");
  await page.getByRole("button", { name: "Menu" }).click();
  await expect(page.getByRole("dialog")).toContainText("a turn · Counts for your rating");
});
