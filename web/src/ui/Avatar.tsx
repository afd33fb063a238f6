/** A player's face on a disc of their colour. It is decoration: the name beside it tells screen readers who it is. */
import type { JSX } from "preact";
import { COLOURS, type Animal, type PlayerColour } from "../lib/looks";

export type Mood = "calm" | "happy" | "surprised" | "sad";

const INK = "#33241a";
const CREAM = "#fffaf1";
const PINK = "#f4a3b4";

// The drawings are on a 48 × 48 grid, with x = 0 down the middle of the face.

function oval(fill: string, x: number, y: number, rx: number, ry = rx): JSX.Element {
  return <ellipse fill={fill} cx={x} cy={y} rx={rx} ry={ry} />;
}

const shape = (fill: string, d: string): JSX.Element => <path fill={fill} d={d} />;
const line = (d: string, width = 1.4): JSX.Element => <path fill="none" stroke={INK} stroke-width={width} d={d} />;

function group(...parts: JSX.Element[]): JSX.Element {
  return <g>{parts}</g>;
}

/** The parts, and their mirror image. */
function pair(...parts: JSX.Element[]): JSX.Element {
  return group(group(...parts), <g transform="scale(-1 1)">{parts}</g>);
}

function outlined(...parts: JSX.Element[]): JSX.Element {
  return (
    <g stroke={INK} stroke-width="1.1">
      {parts}
    </g>
  );
}

const head = (fill: string): JSX.Element => outlined(oval(fill, 0, 27.5, 16, 14));
const nose = (fill = INK): JSX.Element => shape(fill, "M-2.4 29.4q2.4-1.2 4.8 0Q1.6 32 0 32t-2.4-2.6");
const beak = (): JSX.Element => outlined(shape("#ffb52e", "M-3.4 30q3.4-2.4 6.8 0L0 35z"));
const cheeks = (): JSX.Element => pair(oval(PINK, 10.5, 31.5, 2.4, 1.6));

interface Face {
  /** Everything but the eyes and the mouth. */
  draw: () => JSX.Element[];
  /** Where the right eye is, if not in the usual place. */
  eye?: [x: number, y: number];
  hasBeak?: boolean;
}

const FACES: Record<Animal | "robot", Face> = {
  fox: {
    draw: () => [
      pair(outlined(shape("#e8702a", "M3 16 15 5q3 9 0 18z")), shape(INK, "m9 15 5-5q1 4 0 9z")),
      outlined(shape("#e8702a", "M0 14q14 0 18 16Q10 41 0 41T-18 30Q-14 14 0 14")),
      pair(shape(CREAM, "M-.1 32Q7 26 17.2 30 10 40.4-.1 40.4z")),
      nose(),
    ],
  },
  owl: {
    draw: () => [
      pair(outlined(shape("#96643c", "M3 15 15 8v14z"))),
      head("#96643c"),
      pair(oval(CREAM, 6.5, 26, 7.2), oval("#ffd968", 6.5, 25.5, 4.2)),
      beak(),
    ],
    hasBeak: true,
  },
  panda: {
    draw: () => [
      pair(oval(INK, 12, 15, 5.5)),
      head(CREAM),
      pair(oval(INK, 7, 26, 4.8, 5.4), oval(CREAM, 6.5, 25.5, 3.1)),
      nose(),
    ],
  },
  rabbit: {
    draw: () => [
      pair(outlined(oval(CREAM, 6.5, 12, 4.2, 10.5)), oval(PINK, 6.5, 11, 1.9, 6.5)),
      outlined(oval(CREAM, 0, 29, 14.5, 12.5)),
      cheeks(),
      nose("#e0708c"),
    ],
  },
  bear: {
    draw: () => [
      pair(outlined(oval("#a9713f", 12, 15, 5.2)), oval("#f0d3a8", 12, 15, 2.6)),
      head("#a9713f"),
      oval("#f0d3a8", 0, 33.5, 7.5, 6),
      nose(),
    ],
  },
  penguin: {
    draw: () => [
      oval("#2f3a4d", 0, 25.5, 16.5),
      pair(oval(CREAM, 6, 27, 7.6, 9.5)),
      oval(CREAM, 0, 33, 11, 7.5),
      cheeks(),
      beak(),
    ],
    hasBeak: true,
  },
  lion: {
    draw: () => [
      pair(...[0.3, 0.93, 1.57, 2.2, 2.84].map((a) => oval("#9c4a1c", 14 * Math.sin(a), 26 - 14 * Math.cos(a), 6))),
      pair(oval("#f7c65a", 10, 16.5, 3.6)),
      oval("#f7c65a", 0, 27.5, 13.5, 12.5),
      oval(CREAM, 0, 33.5, 6.5, 5),
      nose(),
    ],
  },
  koala: {
    draw: () => [
      pair(outlined(oval("#bcc2cb", 14, 18, 7.5)), oval("#f8dbe0", 14.5, 18, 4.2)),
      head("#bcc2cb"),
      oval(INK, 0, 28, 3.2, 4.4),
      cheeks(),
    ],
    eye: [7.5, 25.5],
  },
  frog: {
    draw: () => [
      pair(outlined(oval("#8ed05a", 8.5, 17, 6.5))),
      outlined(oval("#8ed05a", 0, 29.5, 17.5, 11.5)),
      pair(oval("#8ed05a", 8.5, 17, 5.9), oval(CREAM, 8.5, 17, 4.2), oval(INK, 2, 28, 0.7)),
      cheeks(),
    ],
    eye: [8.5, 17],
  },
  cat: {
    draw: () => [
      pair(outlined(shape("#f3dcb4", "m3 15 11-8q3 8 1 16z")), shape(PINK, "m8 15 5-4q1 3 1 8z")),
      head("#f3dcb4"),
      pair(shape("#c9853f", "M-.1 14h1.3L0 21zM3 14.3l2.6.6L3.5 20z"), line("m11 30 9-1.5M11 33l8.5 1.5", 0.9)),
      nose("#e0708c"),
    ],
  },
  robot: {
    draw: () => [
      line("M0 14V8"),
      outlined(
        oval("#ea6458", 0, 7, 2.8),
        pair(oval("#8794a6", 15, 27, 3.5, 5)),
        <rect fill="#d5dde8" x="-15" y="13.5" width="30" height="27" rx="7" />,
        <rect fill="#dcfbff" x="-11.5" y="20" width="23" height="11" rx="5" />,
      ),
    ],
    eye: [5.5, 25.5],
  },
};

const MOUTHS: Record<Mood, () => JSX.Element> = {
  calm: () => line("M-3.5 34.3q3.5 3 7 0"),
  happy: () => outlined(shape("#c2372c", "M-4 33.8h8q-.5 4.5-4 4.5t-4-4.5")),
  surprised: () => oval(INK, 0, 36, 2, 2.4),
  sad: () => line("M-3 36.8q3-2.8 6 0"),
};

function eye(mood: Mood, [x, y]: [number, number]): JSX.Element {
  if (mood === "happy") return line(`M${x - 2.2} ${y + 1}q2.2-3.8 4.4 0`, 1.7);
  const radius = mood === "surprised" ? 2.7 : 2.1;
  return group(oval(INK, x, y, radius, mood === "sad" ? 1.5 : radius), oval("#fff", x + 0.6, y - 0.7, 0.7));
}

interface Props {
  animal: Animal;
  colour: PlayerColour;
  /** A bot is a robot, whatever its animal. */
  bot?: boolean;
  mood?: Mood;
}

/** The CSS variable `--avatar` sets its size. */
export function Avatar({ animal, colour, bot, mood = "calm" }: Props) {
  const face = FACES[bot ? "robot" : animal];
  return (
    <svg class="avatar" viewBox="-24 0 48 48" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">
      {oval(COLOURS[colour].fill, 0, 24, 24)}
      {face.draw()}
      {pair(eye(mood, face.eye ?? [6.5, 25.5]))}
      {!face.hasBeak && MOUTHS[mood]()}
    </svg>
  );
}

export function EmojiAvatar({ emoji, colour }: { emoji: string; colour: PlayerColour }) {
  return (
    <svg class="avatar" viewBox="-24 0 48 48" aria-hidden="true">
      {oval(COLOURS[colour].fill, 0, 24, 24)}
      {oval(CREAM, 0, 24, 20)}
      <text y="34" font-size="27" text-anchor="middle">
        {emoji}
      </text>
    </svg>
  );
}
