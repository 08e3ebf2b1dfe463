// A released bot never changes. tests/support/choices.py makes and explains the recordings.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import type { Pricer } from "../src/bots/bot";
import { BOTS_VERSION, RELEASED } from "../src/bots/versions";
import { LEVELS } from "../src/levels";
import { boardAfter, boardLedBy, legalCards } from "../src/rules/board";
import { type Cards, cardsOf } from "../src/rules/cards";
import { seedHash } from "../src/rules/deal";
import type { Rules } from "../src/rules/rules";
import type { Phase, View } from "../src/rules/view";
import { botMatch, breathe, readWeights } from "./bots";
import { ROOT, staged } from "./python";

const RECORDINGS = resolve(ROOT, "tests/bots/recorded");
const CHUNK = 200;
const SCORED_ONE_IN = 5;
const WHOLE_MATCHES = 10;

type PlainForm = [number, number, Phase, Cards, Cards, Cards, number, Cards, number[], Rules?];

function viewFrom(form: PlainForm): View {
  const [seat, handNo, phase, hand, passed, received, leader, played, totals, rules] = form;
  const board = played.reduce(boardAfter, boardLedBy(leader, rules));
  const legal = phase === "passing" ? hand : legalCards(board, hand);
  return { seat, handNo, phase, hand, passed, received, board, totals, legal };
}

const positions: Record<string, PlainForm[]>[] = await staged("recorded_positions");

const fingerprint = (value: unknown): string => seedHash(JSON.stringify(value)).slice(0, 8);

async function digestOf(version: number, answer: (view: View) => unknown, oneIn = 1) {
  const kinds: Record<string, string> = {};
  for (const [kind, forms] of Object.entries(positions[version - 1])) {
    const prints = [];
    for (let start = 0; start < forms.length; start += CHUNK) {
      const asked = forms.slice(start, start + CHUNK).filter((_, place) => place % oneIn === 0);
      prints.push(fingerprint(asked.map(viewFrom).map(answer)));
    }
    kinds[kind] = prints.join(" ");
    await breathe();
  }
  return kinds;
}

test("the page has every recorded version", () => {
  expect([readdirSync(RECORDINGS).length, RELEASED.length]).toEqual([BOTS_VERSION, BOTS_VERSION]);
});

describe.each(RELEASED.map((load, place) => [place + 1, load] as const))(
  "version %i is as it was recorded",
  async (version, load) => {
    const recorded = JSON.parse(readFileSync(resolve(RECORDINGS, `${version}.json`), "utf8"));
    const { bots, coach } = await load(readWeights);
    const digest = (answer: (view: View) => unknown, oneIn = 1) => digestOf(version, answer, oneIn);

    test.each(LEVELS)("%s's choices", async (level) => {
      expect(await digest((view) => cardsOf(bots[level](view)))).toEqual(recorded[level]);
    });

    test("the guards", async () => {
      expect(await digest((view) => coach.guard(view))).toEqual(recorded.guards);
    });

    test("the scores", async () => {
      const scores = (view: View) => [...coach.scoreCards(view).values()];
      expect(await digest(scores, SCORED_ONE_IN)).toEqual(recorded.scores);
    });

    test.runIf(version > 1)("the costs", async () => {
      const pricer = coach as Pricer;
      const priced = (view: View) => [
        [...pricer.costs(view).values()],
        pricer.costOf(view, view.phase === "passing" ? view.legal.slice(0, 3) : view.legal[0]),
        pricer.playsForMatch(view),
      ];
      expect(await digest(priced, SCORED_ONE_IN)).toEqual(recorded.costs);
    });

    test.each(LEVELS)("%s's whole matches", (level) => {
      const prints = Array.from({ length: WHOLE_MATCHES }, (_, number) => {
        const { moves } = botMatch(seedHash(`${level} ${number}`), bots[level]);
        return fingerprint(moves.map(([, move]) => cardsOf(move)));
      });
      expect(prints.join(" ")).toBe(recorded.matches[level]);
    });
  },
);
