// Version 1 of the bots. It is released, so no choice that it makes may ever change.
import weights from "../../../../../app/bots/v1/expert/weights-1.bin?url";
import type { Read, Version } from "../levels";
import { easy } from "./easy";
import { readNetwork } from "./expert/network";
import { Expert } from "./expert/player";
import { normal } from "./normal";

export async function loadVersion1(read: Read): Promise<Version> {
  const expert = new Expert(readNetwork(await read(weights)));
  return { bots: { easy, normal, expert: (view) => expert.choose(view) }, coach: expert };
}
