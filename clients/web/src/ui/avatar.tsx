import { PORTRAITS } from "./portraits";
import { still } from "./still";

export type Animal = keyof typeof PORTRAITS;

/** A portrait with no name of its own: whatever holds it gives one. */
export const Avatar = still(({ animal }: { animal: Animal }) => (
  <svg class="avatar" viewBox="-50 0 100 100" aria-hidden="true">
    {PORTRAITS[animal].map(([colour, path, width]) => (
      <path
        key={path}
        d={path}
        fill={width ? "none" : colour}
        stroke={width ? colour : undefined}
        stroke-width={width}
      />
    ))}
  </svg>
));
