// Prints how long a whole match's review takes to open on a slowed device. It is run by hand:
//   npx playwright test --config web/e2e/measure
import { openReady, play, start } from "../player";
import { test } from "../server";

const SLOWDOWN = 4;
const RUNS = 3;

for (const level of ["easy", "expert"]) {
  test(`the review of a match at ${level}`, async ({ page, context }) => {
    const processor = await context.newCDPSession(page);
    const slow = (rate: number) => processor.send("Emulation.setCPUThrottlingRate", { rate });
    const timeTap = async (id: string) => {
      await page.getByTestId(id).first().waitFor();
      await slow(SLOWDOWN);
      const ms = await page.evaluate(async (id) => {
        const began = performance.now();
        document.querySelector<HTMLElement>(`[data-testid=${id}]`).click();
        while (!document.querySelector("[data-testid=points-lost]"))
          await new Promise(requestAnimationFrame);
        // By the next frame it has been painted.
        await new Promise(requestAnimationFrame);
        return performance.now() - began;
      }, id);
      await slow(1);
      return `${(ms / 1000).toFixed(2)} s`;
    };

    await openReady(page);
    await context.setOffline(true);
    for (let run = 0; run < RUNS; run++) {
      await start(page, level);
      await play(page);
      const hands = await page.getByTestId("score-sheet").locator("tbody tr").count();
      const fromResult = await timeTap("open-review");
      // In a page that has just loaded, no code is warm and nothing is remembered.
      await page.evaluate(() => {
        location.hash = "#/record";
      });
      await page.reload();
      await page.getByTestId("given-away").waitFor();
      const fromRecord = await timeTap("played");
      console.log(
        `${level}, ${hands} hands, slowed ${SLOWDOWN} times: ${fromResult} from the result, ${fromRecord} from the record after a reload`,
      );
      await openReady(page);
    }
  });
}
