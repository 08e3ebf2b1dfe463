import { expect, type Page } from "@playwright/test";
import { test } from "./nodes";
import { chooseShortMatch, hand, INSTANT, PLAYABLE, playTogether, sightings } from "./player";

/** Grows with every card that the page's sockets are told of. */
function cardsSentTo(page: Page): Set<string> {
  const cards = new Set<string>();
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      for (const [card] of `${payload}`.matchAll(/(?<=")[2-9TJQKA][CDHS](?=")/g)) cards.add(card);
    }),
  );
  return cards;
}

/** Waits for a deal, which shares the whole pack among the four, and gives their hands. */
async function dealt(people: Page[]) {
  for (const person of people) await expect(person.locator(PLAYABLE)).toHaveCount(13);
  const hands = await Promise.all(people.map(hand));
  expect(hands.flat()).toHaveLength(52);
  expect(new Set(hands.flat()).size).toBe(52);
  return hands;
}

/** Whoever is on turn plays by mouse. Gives the card. */
async function playOneCard(people: Page[]) {
  let seat = -1;
  const findTurn = async () => {
    const counts = await Promise.all(people.map((person) => person.locator(PLAYABLE).count()));
    seat = counts.findIndex(Boolean);
    return seat;
  };
  await expect.poll(findTurn).not.toBe(-1);
  const card = await people[seat].locator(PLAYABLE).first().getAttribute("data-card");
  const button = people[seat].locator(`[data-card="${card}"]`);
  await button.click();
  await expect(button).toHaveCount(0);
  return card;
}

async function allSee(people: Page[], trick: unknown[]) {
  for (const person of people) {
    const cards = person.locator("[data-played]");
    await expect
      .poll(() => cards.evaluateAll((all) => all.map((card) => card.dataset.played)))
      .toEqual(trick);
  }
}

/** A sheet's first column is its reader's, so this turns it back to the order of the seats. */
async function bySeat(person: Page, seat: number, cells: string) {
  const sheet = person.getByTestId("match-result").getByTestId("score-sheet");
  const texts = (await sheet.locator(cells).allTextContents()).slice(-4);
  return texts.map((_, each) => texts[(each - seat + 4) % 4]);
}

test("four people on two nodes play through a node's death, agree on the result, and play again", async ({
  nodes: [one, two],
  shared,
  browserAt,
}) => {
  // Neighbours are on different nodes, so the turn keeps crossing between them.
  const people = await Promise.all([one, two, one, two].map(browserAt));
  const [host, ...friends] = people;
  const sent = people.map(cardsSentTo);

  await test.step("they sit down by the code and the link", async () => {
    await host.goto(`${INSTANT}#/friends`);
    await host.getByRole("radio", { name: "90" }).check();
    await chooseShortMatch(host);
    await host.getByTestId("make-table").click();
    const code = await host.getByTestId("table-code").innerText();
    const link = new URL(await host.getByTestId("table-link").inputValue());
    await friends[0].goto(`${INSTANT}#/friends`);
    await friends[0].locator("input[name=code]").fill(code);
    await friends[0].getByTestId("join-table").click();
    await expect(friends[0].getByTestId("seats")).toBeVisible();
    await friends[1].goto(link.pathname + INSTANT.slice(1));
    await expect(friends[1].getByTestId("seats")).toBeVisible();
    await friends[2].goto(`${INSTANT}#${link.pathname}`);
  });

  await test.step("each is shown, and sent, only their own cards", async () => {
    const hands = await dealt(people);
    expect(sent).toEqual(hands.map((cards) => new Set(cards)));
  });

  await test.step("a phrase crosses to the other node", async () => {
    const hostSays = "[data-testid=seat-0] [data-testid=phrase]";
    const heard = await Promise.all(friends.map((friend) => sightings(friend, hostSays)));
    await host.getByTestId("say").click();
    await host.getByTestId("say-hello").click();
    for (const phrases of heard) await expect.poll(phrases).toEqual(["Hello!"]);
  });

  await test.step("the host's node is killed in the middle of a trick", async () => {
    for (const person of people) {
      for (const card of (await hand(person)).slice(0, 3))
        await person.locator(`[data-card="${card}"]`).click();
      await person.getByTestId("confirm-pass").click();
      await expect(person.getByTestId("confirm-pass")).toBeHidden();
    }
    const trick = [await playOneCard(people)];
    await allSee(people, trick);
    const held = await Promise.all(people.map(hand));
    await one.stop("SIGKILL");
    await one.start(shared);
    trick.push(await playOneCard(people), await playOneCard(people));
    await allSee(people, trick);
    const left = held.map((cards) => cards.filter((card) => !trick.includes(card)));
    expect(await Promise.all(people.map(hand))).toEqual(left);
  });

  await test.step("all four have the same totals and winner", async () => {
    const won = await playTogether(people);
    const sheets = await Promise.all(people.map((each, seat) => bySeat(each, seat, "tfoot td")));
    for (const sheet of sheets) expect(sheet).toEqual(sheets[0]);
    const totals = sheets[0].map(Number);
    expect(Math.max(...totals)).toBeGreaterThanOrEqual(50);
    expect(totals.reduce((sum, total) => sum + total) % 26).toBe(0);
    expect(won).toEqual(totals.map((total) => total === Math.min(...totals)));
    expect(won.filter(Boolean)).toHaveLength(1);

    const winner = won.indexOf(true);
    const neighbour = (winner + 1) % 4;
    const name = (await bySeat(people[neighbour], neighbour, "thead th"))[winner];
    for (const loser of people.filter((_, seat) => seat !== winner))
      await expect(loser.getByRole("heading", { level: 1 })).toHaveText(`${name} won`);
    await expect(people[winner].getByTestId("match-result")).toContainText(`${name} (you)`);
  });

  await test.step("the rematch seats all four", async () => {
    for (const person of people) await person.getByTestId("play-again").click();
    await dealt(people);
  });
});
