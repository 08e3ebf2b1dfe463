/** In a frame, only while the player is in the game, or it would take what they type in the portal. */
export function offerFocus(element: HTMLElement | null | undefined, options?: FocusOptions): void {
  if (window.parent === window || document.hasFocus()) element?.focus(options);
}
