import { expect, test } from "vitest";
import { BOTS_VERSION, loadBots } from "../src/bots/versions";
import { LEVELS } from "../src/levels";
import { logText } from "../src/offline/solo";
import { viewJson } from "../src/rules/view";
import { botMatch, breathe, readWeights } from "./bots";
import { staged } from "./python";

const MATCHES_A_LEVEL = 40;

const bots = await loadBots(readWeights);

test.each(LEVELS)("%s makes every choice that the server's bot makes", async (level) => {
  const matches = await staged("whole_matches", level, `${MATCHES_A_LEVEL}`);
  expect(matches).toHaveLength(MATCHES_A_LEVEL);
  for (const expected of matches) {
    const { match, moves } = botMatch(expected.seed, bots.bot(level, BOTS_VERSION));
    const log = logText(moves);
    expect({ seed: match.seed, log, view: viewJson(match, 0) }).toEqual(expected);
    await breathe();
  }
});
