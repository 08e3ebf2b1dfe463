// So that `npm pack` works in a fresh checkout.
import { execSync } from "node:child_process";
import { accessSync } from "node:fs";

const cwd = new URL("../..", import.meta.url);
// `make` takes any install for a whole one, so it must have every workspace.
const EVERYTHING = "--include=dev --include=optional --workspaces --include-workspace-root";

try {
  // npm writes this list last, and `npm ls` may find no fault where nothing is installed.
  accessSync(new URL("node_modules/.package-lock.json", cwd));
  execSync(`npm ls ${EVERYTHING}`, { cwd, stdio: "ignore" });
} catch {
  // Only the package's name may go to standard output, and a dry run is for the packing alone.
  execSync(`npm ci ${EVERYTHING} --no-dry-run`, { cwd, stdio: ["ignore", 2, 2] });
}
