import type { JSX } from "preact";

/** Strokes on a 24 × 24 grid. */
const PATHS = {
  back: "M19 12H5m6-6-6 6 6 6",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10H9",
  previous: "m14 6-6 6 6 6",
  next: "m10 6 6 6-6 6",
  first: "m17 6-6 6 6 6M7 6v12",
  last: "m7 6 6 6-6 6M17 6v12",
  up: "m6 14 6-6 6 6",
  down: "m6 10 6 6 6-6",
  plus: "M12 5v14M5 12h14",
  tower: "M4 4h9v16H4zm0 4h9m-9 4h9m-9 4h9M19 4v16M16.5 6.5 19 4l2.5 2.5m-5 11L19 20l2.5-2.5",
  check: "m5 13 4.5 4.5L19 7",
  sound: "M4 10v4h3l5 4V6l-5 4zm12-1a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12",
  mute: "M4 10v4h3l5 4V6l-5 4zm12 0 4.5 4.5m0-4.5L16 14.5",
  speak: "M4 5h16v11h-9l-4 4v-4H4zm4 4h8m-8 3h5",
  eye: "M2.5 12Q7 5.5 12 5.5T21.5 12Q17 18.5 12 18.5T2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  flag: "M6 21V4h12l-3 4 3 4H6",
  save: "M12 4v11m-4-4 4 4 4-4M5 19h14",
  open: "M12 15V4M8 8l4-4 4 4M5 19h14",
  book: "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
  "turn-left": "M4 4v5h5M4.5 9a8 8 0 1 1-.2 5.5",
  "turn-right": "M20 4v5h-5m4.5 0a8 8 0 1 0 .2 5.5",
  flip: "M4 8h14l-3-3m5 11H6l3 3",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 20q1-5 7-5t7 5",
  hand: "M8 14V6m3.3 5V4m3.4 7V5M18 8v7a6 6 0 0 1-11 3.3L4 13",
  bot: "M5 9h14v10H5zm7 0V5M9.5 13v1.5m5-1.5v1.5",
  bulb: "M9 16c0-2.5-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4.5-3 7zm1 4h4",
  chart: "M4 4v16h16M8 14l3.5-5 3.5 3 5-6",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zm9 1.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  compass: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m3.5 5.5-2 5-5 2 2-5z",
  board: "M4 5h16v11H4zm4 15 2-4m6 4-2-4M8 9h8m-8 3h4",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  star: "m12 4 2.5 5.2 5.5.8-4 4 1 5.6-5-2.7-5 2.7 1-5.6-4-4 5.5-.8z",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A button that shows an icon and then its label. */
export function Button({ icon, label, ...rest }: { icon: IconName; label: string } & JSX.IntrinsicElements["button"]) {
  return (
    <button {...rest}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  /** The button keeps the focus while it is off, which a truly disabled one would lose. */
  disabled?: boolean;
  pressed?: boolean;
}

export function IconButton({ icon, label, onClick, disabled, pressed }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

export function BackLink({ href, label }: { href: string; label: string }) {
  return (
    <a class="button icon-button" href={href} aria-label={label} title={label}>
      <Icon name="back" />
    </a>
  );
}
