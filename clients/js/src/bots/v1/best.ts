/** The first of the items that rate highest. */
export const best = <T>(items: readonly T[], rate: (item: T) => number): T =>
  items.reduce((top, item) => (rate(item) > rate(top) ? item : top));
