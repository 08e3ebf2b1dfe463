import { writeFileSync } from "node:fs";
import { serverDocuments, wireTypes } from "./wire.mjs";

for (const [path, text] of Object.entries(await wireTypes(serverDocuments())))
  writeFileSync(path, text);
