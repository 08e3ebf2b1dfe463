import { offerFocus } from "./focus";

const STOPS = "button:not(:disabled), input:not(:disabled), a[href], select, textarea";

/** Safari before 15.4 and Firefox before 98 have none. */
export const hasDialogs = typeof document.createElement("dialog").showModal === "function";

/** Keeps the player in `dialog` until the returned function is called. */
export function openModal(dialog: HTMLDialogElement, onEscape: () => void): () => void {
  const opener = document.activeElement;
  const close = hasDialogs ? openNative(dialog, onEscape) : imitate(dialog, onEscape);
  return () => {
    close();
    if (opener instanceof HTMLElement) offerFocus(opener);
  };
}

function openNative(dialog: HTMLDialogElement, onEscape: () => void): () => void {
  // Chrome closes it at a second Escape whatever the page says, and only the page may close it.
  const open = (): void => dialog.showModal();
  open();
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    onEscape();
  });
  dialog.addEventListener("close", open);
  return () => {
    dialog.removeEventListener("close", open);
    dialog.close();
  };
}

function imitate(dialog: HTMLDialogElement, onEscape: () => void): () => void {
  const stops = (): HTMLElement[] => [...dialog.querySelectorAll<HTMLElement>(STOPS)];
  const isOnTop = (): boolean => [...document.querySelectorAll("dialog")].pop() === dialog;
  const holdFocus = (): void => {
    if (isOnTop() && !dialog.contains(document.activeElement)) offerFocus(stops()[0]);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!isOnTop()) return;
    if (event.key === "Escape") onEscape();
    const ahead = event.shiftKey ? stops().reverse() : stops();
    if (event.key !== "Tab" || event.target !== ahead[ahead.length - 1]) return;
    event.preventDefault();
    ahead[0]?.focus();
  };
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" }))
    dialog.setAttribute(name, value);
  holdFocus();
  document.addEventListener("focusin", holdFocus);
  document.addEventListener("keydown", onKey);
  return () => {
    document.removeEventListener("focusin", holdFocus);
    document.removeEventListener("keydown", onKey);
  };
}
