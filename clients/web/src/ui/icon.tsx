import type { JSX } from "preact";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
  sheet: "M5 3h14v18H5zM5 9h14M5 15h14M12 3v18",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21c0-8 16-8 16 0",
  people:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM2 20c0-7 14-7 14 0M16 4.5a3.5 3.5 0 0 1 0 6.5M18 15c2.5.8 4 2.5 4 5",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "M4 9h10a5 5 0 0 1 0 10H9M8 5L4 9l4 4",
  speech: "M4 5h16v11h-9l-4 4v-4H4z",
  upload: "M12 16V4M7 9l5-5 5 5M5 20h14",
  plus: "M12 4v16M4 12h16",
  minus: "M4 12h16",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  check: "M5 13l5 5 9-12",
  left: "M20 12H4M10 6l-6 6 6 6",
  right: "M4 12h16M14 6l6 6-6 6",
  across: "M12 20V4M6 10l6-6 6 6",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  robot: "M5 9h14v10H5zM12 9V4M9.5 13v2M14.5 13v2",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);

export const IconButton = (props: {
  icon: IconName;
  label: string;
  onClick(): void;
  testId?: string;
  isDisabled?: boolean;
}): JSX.Element => (
  <button
    type="button"
    class="icon-button"
    aria-label={props.label}
    title={props.label}
    data-testid={props.testId}
    aria-disabled={props.isDisabled}
    onClick={props.onClick}
  >
    <Icon name={props.icon} />
  </button>
);
