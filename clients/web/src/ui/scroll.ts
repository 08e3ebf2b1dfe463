// A new screen starts at its top, and an old one where it was left. Browsers restore the position
// before a list has loaded, when the page is too short to hold it.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { route } from "../route";
import { keep, recall } from "./kept";

const SETTLE_MS = 150;

/** The position being restored. It is held while the page grows, until the player takes over. */
let held: { top: number; reached?: number; height?: number } | null = null;
let saving: ReturnType<typeof setTimeout> | undefined;

function hold(): void {
  if (!held) return;
  scrollTo(0, held.top);
  held = { top: held.top, reached: scrollY, height: document.body.offsetHeight };
}

function save(): void {
  clearTimeout(saving);
  if (!held && scrollY !== (recall("scroll") ?? 0)) keep("scroll", scrollY);
}

function release(): void {
  held = null;
}

export function keepScrollPositions(): void {
  history.scrollRestoration = "manual";
  const sizes = new ResizeObserver(hold);
  route.watch(() => {
    clearTimeout(saving);
    const top = recall<number>("scroll");
    held = top ? { top } : null;
    sizes.disconnect();
    if (held) sizes.observe(document.body);
    else scrollTo(0, 0);
  });
  addEventListener("scroll", () => {
    // A scrollbar or a screen reader moves the page with no other event.
    if (held?.height === document.body.offsetHeight && held.reached !== scrollY) release();
    clearTimeout(saving);
    saving = setTimeout(save, SETTLE_MS);
  });
  for (const input of ["pointerdown", "wheel", "keydown"])
    addEventListener(input, release, { capture: true, passive: true });
  // The tap may leave this screen before the scrolling has settled.
  addEventListener("click", save, true);
}

/** Scrolls an element into view whenever `cause` becomes another truthy value. */
export function useInSight<E extends Element>(
  cause: unknown,
  block: ScrollLogicalPosition = "nearest",
): RefObject<E> {
  const element = useRef<E>(null);
  useLayoutEffect(() => {
    if (cause && !held) element.current?.scrollIntoView({ block });
  }, [cause]);
  return element;
}
