// A tap that is repeated must not reach a control that has only just come under the finger.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const REPEAT_MS = 600;
/** A finger does not come down twice on the very same spot. */
const SLACK_PX = 10;
const DRIFT_PX = 24;

/** Taps in quick succession at one place, all meant for the first one's `aim`. */
let burst: { x: number; y: number; at: number; aim: EventTarget[] } | null = null;

const msLeft = (): number => (burst ? burst.at + REPEAT_MS - performance.now() : 0);

function note(event: MouseEvent): void {
  // The keyboard and screen readers click from no place.
  if (!event.detail) return;
  const [x, y, at] = [event.clientX, event.clientY, performance.now()];
  const goesOn = burst && msLeft() > 0 && Math.hypot(x - burst.x, y - burst.y) < DRIFT_PX;
  burst = burst && goesOn ? { ...burst, at } : { x, y, at, aim: event.composedPath() };
}

export const watchTaps = (): void => addEventListener("click", note, true);

/** For what appears by itself or from behind a dialog, so that a tap meant for another misses it. */
export function stopRepeatedTap(event: MouseEvent): void {
  if (event.detail && !burst?.aim.includes(event.currentTarget as Element)) event.stopPropagation();
}

function isUnderFinger(control: Element): boolean {
  if (!burst || msLeft() <= 0 || burst.aim.includes(control)) return false;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const { x, y } = burst;
  return Math.max(left - x, x - right, top - y, y - bottom) < SLACK_PX;
}

/**
 * The `data-guard` names of those controls within `area` that a repeated tap would hit, until the
 * tapping stops. It looks again whenever `layout` changes, and at any tap, which may close a dialog.
 */
export function useGuarded(area: RefObject<HTMLElement>, layout: string): string[] {
  const [names, setNames] = useState("");
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const look = (): void => {
      clearTimeout(timer);
      const controls = area.current?.querySelectorAll<HTMLElement>("[data-guard]") ?? [];
      const guarded = [...controls].filter(isUnderFinger);
      setNames(guarded.map(({ dataset }) => dataset.guard).join(" "));
      if (guarded.length) timer = setTimeout(look, msLeft() + 1);
    };
    look();
    addEventListener("click", look, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", look, true);
    };
  }, [layout]);
  return names.split(" ");
}
