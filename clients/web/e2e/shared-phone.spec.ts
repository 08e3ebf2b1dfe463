// What only the page can show of a phone that several people use.
import { expect, type Page } from "@playwright/test";
import {
  continueLater,
  hand,
  INSTANT,
  loseAnswer,
  newName,
  openPlain,
  openReady,
  PASSWORD,
  signIn,
  signOut,
  start,
  startOnline,
  waiting,
  winOffline,
} from "./player";
import { type Server, test } from "./server";

const field = (page: Page, name: string) => page.locator(`input[name=${name}]`);

async function fill(page: Page, name: string, password = PASSWORD) {
  await field(page, "username").fill(name);
  await field(page, "password").fill(password);
}

async function endSignIn(server: Server, username: string) {
  const form = { username, password: PASSWORD };
  const { access_token } = await server.call("POST", "/auth/login", form);
  await server.call("POST", "/me/password", { ...form, new_password: PASSWORD }, access_token);
}

test("signing in again opens the table, and hands no task to the next person", async ({
  page,
  server,
}) => {
  const name = newName();
  await openReady(page);
  await signIn(page, name);
  await startOnline(page);
  const held = await hand(page);
  await endSignIn(server, name);
  await page.reload();
  await page.getByTestId("sign-in-again").click();
  await fill(page, name);
  await page.getByTestId("login").click();
  await expect.poll(() => hand(page)).toEqual(held);

  await continueLater(page);
  await page.getByRole("button", { name: "New recovery code" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByTestId("logout").click();
  await fill(page, newName());
  await page.getByTestId("register").click();
  await expect(page.getByTestId("recovery-code")).toBeVisible();
  await expect(page.getByTestId("logout")).toBeVisible();
});

test("an ended sign-in stops one tap, and its win and its notes are for its owner alone", async ({
  page,
  server,
}) => {
  const [owner, other] = [newName(), newName()];
  await openReady(page);
  await signIn(page, owner);
  await page.reload({ waitUntil: "networkidle" });
  await endSignIn(server, owner);

  await page.getByTestId("start-easy").click();
  await expect(page.getByTestId("sign-in-ended")).toContainText(owner);
  await expect(page.getByTestId("recovery-code")).toHaveCount(0);
  await page.reload();
  await winOffline(page);
  await expect(page.getByText("Results waiting: 1")).toBeVisible();

  await page.getByTestId("not-me").click();
  await signIn(page, other);
  await waiting(page, 1);
  await expect(page.getByText("Results waiting")).toHaveCount(0);
  await page.getByTestId("open-help").click();
  await waiting(page, 1);
  await expect(page.getByRole("img", { name: /Results waiting/ })).toHaveCount(0);
  await page.goBack();

  await signOut(page);
  await signIn(page, owner, "login");
  await expect(page.getByText("uploaded: +10")).toBeVisible();
  await signOut(page);
  await expect(page.getByText("uploaded")).toHaveCount(0);
  expect([await server.pointsOf(owner), await server.pointsOf(other)]).toEqual([10, 0]);
});

test("a recovery code outlasts a lost answer and a reload, is copied, and is made again", async ({
  page,
  server,
}) => {
  const [name, shown] = [newName(), page.getByTestId("recovery-code")];
  const recover = (recovery_code: string) =>
    server.call("POST", "/auth/recover", { username: name, recovery_code, password: PASSWORD });
  await openPlain(page, server.port);
  const { lost } = await loseAnswer(page, "**/auth/register");
  await page.getByTestId("account").click();
  await fill(page, name);
  await page.getByTestId("register").click();
  await lost;
  await page.reload();
  await page.getByTestId("sign-in-ended").waitFor();
  await signIn(page, name);
  const first = await shown.innerText();
  await page.getByTestId("open-help").click();
  await page.goBack();
  await page.reload();
  await expect(shown).toHaveText(first);
  await page.getByTestId("copy-recovery-code").click();

  await signOut(page);
  await field(page, "username").press("ControlOrMeta+v");
  await expect(field(page, "username")).toHaveValue(first);
  await expect(shown).toHaveCount(0);
  await signIn(page, name, "login");
  await expect(shown).toHaveText(first);
  await page.getByTestId("recovery-code-saved").click();
  await page.reload();
  await page.getByTestId("account").click();
  await expect(shown).toHaveCount(0);

  await page.getByRole("button", { name: "New recovery code" }).click();
  await field(page, "password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  const second = await shown.innerText();
  await expect(recover(first)).rejects.toThrow("401");
  await recover(second);
});

test("the form does what was pressed, also where a browser names no submitter", async ({
  page,
}) => {
  await page.addInitScript(() => {
    delete SubmitEvent.prototype.submitter;
    addEventListener(
      "mousedown",
      (event) => event.target.closest("button") && event.preventDefault(),
    );
  });
  await page.goto(INSTANT);
  await page.getByTestId("account").click();
  await field(page, "username").fill(newName());
  await page.keyboard.press("Enter");
  await page.keyboard.type("short");
  await page.keyboard.press("Enter");
  await expect(page.getByText("New here?")).toBeVisible();
  await page.getByRole("button", { name: "Forgot your password?" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("button", { name: "Cancel" }).click();

  await page.getByTestId("register").click();
  await expect(page.getByRole("alert")).toContainText("8");
  await page.getByRole("button", { name: "Show", exact: true }).click();
  await expect(field(page, "password")).toHaveAttribute("type", "text");
  await field(page, "password").fill(PASSWORD);
  await page.keyboard.press("Enter");

  await page.getByRole("button", { name: "Change password" }).click();
  await field(page, "password").fill("not the password");
  await field(page, "new_password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Delete account" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("practice is in sight on a small phone, and stays on for whoever chose it", async ({
  page,
}) => {
  const [name, practice] = [newName(), page.getByLabel("Practice: hints")];
  await page.setViewportSize({ width: 320, height: 568 });
  await openReady(page);
  await practice.check();
  await page.reload();
  for (const part of [practice, page.getByTestId("start-expert").getByText("Practice")])
    await expect(part).toBeInViewport({ ratio: 1 });
  await signIn(page, name);
  await expect(practice).toBeChecked();
  await signOut(page);
  await expect(practice).not.toBeChecked();
  await signIn(page, name, "login");
  await start(page, "normal");
  await expect(page.getByTestId("mode")).toContainText("Practice");
});
