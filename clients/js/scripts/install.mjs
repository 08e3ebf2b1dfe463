// So that `npm pack` works in a fresh checkout.
import { execSync } from "node:child_process";

try {
  execSync("npm ls --include=dev", { stdio: "ignore" });
} catch {
  // Only the package's name may go to standard output, and a dry run is for the packing alone.
  execSync("npm ci --include=dev --include=optional --no-dry-run", { stdio: ["ignore", 2, 2] });
}
