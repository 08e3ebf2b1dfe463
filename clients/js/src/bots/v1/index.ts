// Version 1 of the bots. It is released, so no choice that it makes may ever change.
import type { Read, Version } from "../bot.js";
import { easy } from "./easy.js";
import { readNetwork } from "./expert/network.js";
import { Expert } from "./expert/player.js";
import { normal } from "./normal.js";

export async function loadVersion1(read: Read): Promise<Version> {
  // The build copies it here from the server's bots.
  const weights = await read("weights-1.bin", () => new URL("./weights-1.bin", import.meta.url));
  const expert = new Expert(readNetwork(weights));
  return { bots: { easy, normal, expert: (view) => expert.choose(view) }, coach: expert };
}
