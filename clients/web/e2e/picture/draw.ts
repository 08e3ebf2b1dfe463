// Draws the picture of a link's preview from the first screen's own cards. It is run by hand:
//   npx playwright test --config web/e2e/picture
import { resolve } from "node:path";
import { ROOT } from "../../../js/tests/python";
import { test } from "../server";

// Some apps cut a square from the middle, so nothing lies outside that.
const POSTER = `
  .title { position: fixed; inset: 0; z-index: 9; flex-direction: column; gap: 30px; margin: 0;
    background: var(--felt); text-align: center; }
  .fan { zoom: 4.6; }
  .hero h1 { font-size: 80px; white-space: nowrap; }
  .hero h1::after { content: " · Hearts"; }
  .hero p { display: none; }`;

test.use({ viewport: { width: 1200, height: 630 }, deviceScaleFactor: 1, bypassCSP: true });

test("the picture", async ({ page }) => {
  await page.goto("/?lang=km");
  await page.locator(".title").waitFor();
  await page.addStyleTag({ content: POSTER });
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: resolve(ROOT, "app/page/links/preview.png") });
});
