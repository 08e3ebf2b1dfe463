// The few calls of https://www.w3.org/TR/webdriver2 that the tests need, named as in Playwright.
import assert from "node:assert/strict";
import { expect } from "@playwright/test";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function send(url: string, body?: object) {
  const response = await fetch(url, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  assert(response.ok, `${url} gave ${value?.error}: ${value?.message}`);
  return value;
}

/** WebDriver shows no console, and runs no script before the page's own. */
function noteFaults(): void {
  const note = (fault: string) => {
    sessionStorage.faults = JSON.stringify([...JSON.parse(sessionStorage.faults ?? "[]"), fault]);
  };
  addEventListener("error", ({ message, filename }) => note(`${message} in ${filename}`));
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}

export class WebDriverPage {
  private constructor(private readonly session: string) {}

  static async open(driver: string, capabilities: object): Promise<WebDriverPage> {
    // A whole match is one script.
    const alwaysMatch = { timeouts: { script: 300_000 }, ...capabilities };
    const { sessionId } = await send(`${driver}/session`, { capabilities: { alwaysMatch } });
    return new WebDriverPage(`${driver}/session/${sessionId}`);
  }

  goto(url: string): Promise<void> {
    return this.navigate("url", { url });
  }

  reload(): Promise<void> {
    return this.navigate("refresh", {});
  }

  /** Uncaught errors and breaches of the security policy, since the first page had loaded. */
  faults(): Promise<string[]> {
    return this.evaluate(() => JSON.parse(sessionStorage.faults ?? "[]"));
  }

  resize(width: number, height: number): Promise<void> {
    return send(`${this.session}/window/rect`, { width, height });
  }

  evaluate<Given, Result>(work: (given: Given) => Result, given?: Given): Promise<Awaited<Result>> {
    const script = `return (${work})(...arguments)`;
    return send(`${this.session}/execute/sync`, { script, args: [given ?? null] });
  }

  /** One attribute, or else the text, of all that matches. */
  read(selector: string, attribute?: string): Promise<(string | null)[]> {
    return this.evaluate(
      ({ selector, attribute }) =>
        [...document.querySelectorAll(selector)].map((each) =>
          attribute ? each.getAttribute(attribute) : each.textContent,
        ),
      { selector, attribute },
    );
  }

  waitFor(selector: string): Promise<void> {
    return expect.poll(() => this.read(selector), selector).not.toEqual([]);
  }

  /** With the mouse, so it fails if something else is in the way. */
  async click(selector: string): Promise<void> {
    await send(`${await this.element(selector)}/click`, {});
  }

  async type(selector: string, text: string): Promise<void> {
    await send(`${await this.element(selector)}/value`, { text });
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await send(`${this.session}/screenshot`), "base64");
  }

  private async navigate(command: string, body: object): Promise<void> {
    await send(`${this.session}/${command}`, body);
    await this.evaluate(noteFaults);
  }

  private async element(selector: string): Promise<string> {
    await this.waitFor(selector);
    const found = await send(`${this.session}/element`, { using: "css selector", value: selector });
    return `${this.session}/element/${found[ELEMENT]}`;
  }
}
