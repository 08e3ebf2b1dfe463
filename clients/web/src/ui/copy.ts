/** Puts the text on the clipboard, and says whether it could. Call it from a tap. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard, and a frame or a chat app's browser may refuse it.
    return copyBySelecting(text);
  }
}

function copyBySelecting(text: string): boolean {
  const [field, focused] = [document.createElement("textarea"), document.activeElement];
  Object.assign(field, { value: text, readOnly: true, className: "unseen" });
  // Behind a modal dialog nothing can be selected.
  (focused?.closest("dialog") ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}
