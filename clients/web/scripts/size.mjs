// Fails if the built page or the library has outgrown any of its limits.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

const BUILT = resolve(import.meta.dirname, "../../../app/page/built");
const read = (name) => readFileSync(resolve(BUILT, name));

const everything = readdirSync(BUILT, { recursive: true }).filter(
  (name) => statSync(resolve(BUILT, name)).isFile() && !/^client\b|\.(gz|br)$/.test(name),
);
const firstScreen = `${read("index.html")}`.match(/assets\/[^"]+\.(js|css)/g);

for (const [what, names, limit] of [
  ["First screen", firstScreen, 60],
  ["Everything", everything, 500],
  ["The library, to play online", ["client/hearts.js"], 10],
  ["The library, more to play offline", ["client/offline.js"], 24],
]) {
  const size = names.reduce((sum, name) => sum + gzipSync(read(name)).length, 0) / 1000;
  console.log(`${what}: ${size.toFixed(1)} KB gzipped, of ${limit} allowed`);
  if (size > limit) process.exitCode = 1;
}
