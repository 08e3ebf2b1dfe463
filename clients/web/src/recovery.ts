// A recovery code is given once. These see to it that its owner gets it, whatever is lost.
import { codeOf, isOutage } from "hearts-client";
import { hearts } from "./hearts";
import { ownedSignal } from "./owned";

/** Stands for a code that may have been made, and that its owner has not got. */
export const MISSING = "";

/** The player's code, until they say that they have it safe. */
export const recoveryCode = ownedSignal<string>("recovery");

/** The name in a registration or a recovery that got no answer. It may have made a code. */
const unanswered = hearts.remembered<string>("unanswered");

const plain = (name: string): string => name.replace(/\s|\u200b/g, "").toLowerCase();

export async function makeRecoveryCode(password: string): Promise<void> {
  const [{ id }, old] = [hearts.owner, recoveryCode.value];
  const keep = (code: string | null): void => {
    if (hearts.owner.id === id) recoveryCode.keep(code);
  };
  keep(MISSING);
  try {
    keep(await hearts.newRecoveryCode(password));
  } catch (error) {
    if (!isOutage(error)) keep(old);
    throw error;
  }
}

export type Way = "login" | "register" | "recover";

export async function signIn(way: Way, name: string, password: string, code = ""): Promise<void> {
  const isOwedCode = unanswered.get() === plain(name);
  if (way !== "login") unanswered.set(plain(name));
  const asked =
    way === "recover" ? hearts.recover(name, code, password) : hearts[way](name, password);
  const entered = await asked.catch((error) => {
    // After a reload, a registration is no longer known as a repeat. But its guest has joined.
    const isOwn = hearts.isLapsed && plain(hearts.user?.username ?? "") === plain(name);
    if (isOwedCode && isOwn && codeOf(error) === "username_taken")
      return hearts.login(name, password);
    if (way !== "login" && !isOwedCode && !isOutage(error)) unanswered.set(null);
    throw error;
  });
  if (way === "login" && !isOwedCode) return;
  unanswered.set(null);
  if (hearts.owner.id !== entered.id) return;
  recoveryCode.keep(entered.recovery_code ?? MISSING);
  if (!entered.recovery_code) makeRecoveryCode(password).catch(() => {});
}

// It may have been used elsewhere, and whoever holds the phone now may not be its owner.
hearts.on("lapsed", (account) => account && recoveryCode.value && recoveryCode.keep(MISSING));
