// So that `npm pack` works in a fresh checkout.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const clients = new URL("../..", import.meta.url);

// npm writes this list last. `make` goes by it too, so all workspaces are installed.
if (!existsSync(new URL("node_modules/.package-lock.json", clients))) {
  // Only the package's name may go to standard output, and a dry run is for the packing alone.
  execSync(
    "npm ci --include=dev --include=optional --no-dry-run --workspaces --include-workspace-root",
    {
      cwd: clients,
      stdio: ["ignore", 2, 2],
    },
  );
}
