// Version 2 of the bots, which knows the house rules. Once released, no choice may ever change.
import type { Pricer, Read, Version } from "../bot.js";
import { Expert } from "./expert/player.js";
import { easy, normal } from "./simple.js";

export async function loadVersion2(read: Read): Promise<Version<Pricer>> {
  // The build copies it here from the server's bots.
  const weights = await read("weights-2.bin", () => new URL("./weights-2.bin", import.meta.url));
  const expert = new Expert(weights);
  return { bots: { easy, normal, expert: (view) => expert.choose(view) }, coach: expert };
}
