import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

/** A picture that is compared only when its props change. The table renders several times a card. */
export const still =
  <Props extends object>(draw: (props: Props) => JSX.Element) =>
  (props: Props): JSX.Element =>
    useMemo(() => draw(props), Object.values(props));
