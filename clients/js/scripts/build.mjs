// Builds the package into dist, and what every server serves at /client into served.
import { execSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import terser from "@rollup/plugin-terser";
import { rollup } from "rollup";

const BOTS = "../../app/bots";
/** Each entry of the package, and its name at /client. */
const ENTRIES = {
  "dist/index": "hearts.js",
  "dist/offline/index": "offline.js",
  "dist/rules/index": "rules.js",
};

process.chdir(resolve(import.meta.dirname, ".."));
for (const folder of ["dist", "served"]) rmSync(folder, { recursive: true, force: true });
execSync("tsc", { stdio: ["ignore", 2, 2] });

for (const version of readdirSync(BOTS).filter((name) => /^v\d+$/.test(name))) {
  const name = `weights-${version.slice(1)}.bin`;
  for (const folder of [`dist/bots/${version}`, "served"])
    cpSync(`${BOTS}/${version}/expert/${name}`, `${folder}/${name}`);
}

const servedNames = Object.fromEntries(
  Object.entries(ENTRIES).map(([entry, name]) => [resolve(`${entry}.js`), `./${name}`]),
);
for (const [entry, name] of Object.entries(ENTRIES)) {
  // Node 20.19 can require a module, so there is one copy of each class however it is loaded.
  writeFileSync(`${entry}.cjs`, 'module.exports = require("./index.js");\n');
  writeFileSync(`${entry}.d.cts`, 'export * from "./index.js";\n');
  const input = resolve(`${entry}.js`);
  const bundle = await rollup({
    input,
    external: (id) => id !== input && id in servedNames,
    plugins: [nodeResolve({ browser: true }), terser({ ecma: 2020, compress: { passes: 2 } })],
  });
  await bundle.write({ file: `served/${name}`, inlineDynamicImports: true, paths: servedNames });
}
