import { type BrowserContext, test as base, expect } from "@playwright/test";
import { ROOT } from "../../js/tests/python";
import { freePort, Server } from "../../js/tests/server";

export { freePort, Server };

/** Grows with uncaught errors, breaches of the security policy, and requests to other ports. */
export function faultsIn(context: BrowserContext, ports: () => number[]): string[] {
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(`${error.error().stack}`));
  context.on(
    "console",
    (line) => /^(?!Framing).*Content Security/s.test(line.text()) && faults.push(line.text()),
  );
  context.on("request", (request) => {
    const { port, protocol } = new URL(request.url());
    if (protocol !== "data:" && !ports().includes(Number(port))) faults.push(request.url());
  });
  return faults;
}

export const test = base.extend<
  { running: undefined; otherPorts: number[] },
  { checkout: string; server: Server }
>({
  checkout: [ROOT, { scope: "worker", option: true }],
  server: [
    async ({ checkout }, use) => {
      const server = new Server(await freePort(), checkout);
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  // Of the test's own sites. A request to anywhere else is a fault.
  otherPorts: ({ server: _ }, use) => use([]),
  running: [
    async ({ server, context, otherPorts }, use) => {
      const faults = faultsIn(context, () => [server.port, ...otherPorts]);
      if (!server.process) await server.start();
      await use(undefined);
      if (server.hasOwnSettings) await server.stop();
      expect(faults).toEqual([]);
      expect(server.log).not.toContain("Traceback");
    },
    { auto: true },
  ],
});
