// Someone else's site, at another origin, and a browser that lets no site store anything.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { ROOT } from "../../js/tests/python";
import { withProfile } from "./chromium";
import { test as base } from "./server";

export const EXAMPLE = readFileSync(join(ROOT, "clients/examples/client.html"), "utf8");

/** `site` has the example at its root, and an empty page everywhere else. */
export const test = base.extend<{ site: string }>({
  site: async ({ server, otherPorts }, use) => {
    const example = EXAMPLE.replaceAll("http://127.0.0.1:8000", server.url);
    const site = createServer((request, response) =>
      response.setHeader("Content-Type", "text/html").end(request.url === "/" ? example : ""),
    );
    await once(site.listen(0, "127.0.0.1"), "listening");
    otherPorts.push(site.address().port);
    await use(`http://127.0.0.1:${site.address().port}`);
    site.close();
  },
});

/** Chrome's own setting, which only a profile can hold. */
export const siteDataBlocked = {
  context: async ({ server, baseURL, viewport }, use) => {
    const folder = mkdtempSync(join(server.folder, "profile-"));
    const profile = { default_content_setting_values: { cookies: 2 } };
    mkdirSync(join(folder, "Default"));
    writeFileSync(join(folder, "Default/Preferences"), JSON.stringify({ profile }));
    const options = { ...withProfile, baseURL, viewport };
    const context = await chromium.launchPersistentContext(folder, options);
    await use(context);
    await context.close();
  },
};
