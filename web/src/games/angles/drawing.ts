/** Flat pictures of cubes as seen from the red stripe: east runs right, the sky up, and north away at a slant. */
import { add, CARDS, shape, type Point } from "./geometry";

export const INK = "#33241a";
export const STRIPE = "#d2281e";

/** Four shades for each direction of the long edge, so that no two blocks look alike. None is the red of a refusal. */
// prettier-ignore
const COLOURS = [
  "#4f93d2", "#86bbe8", "#3a72b4", "#6aa9c9",
  "#f2b632", "#f8d571", "#dd9a1e", "#e9c545",
  "#5aab62", "#97cd7c", "#3d8c58", "#a9bd4c",
  "#ee8a4a", "#f6b088", "#d97436", "#f19c6b",
  "#43b5ae", "#8ad6cb", "#2a939b", "#63c5a4",
  "#a280cc", "#cda9de", "#8068b8", "#d58bbb",
];

export function colourOf(card: string): string {
  return COLOURS[CARDS.indexOf(card)] ?? INK;
}

export interface Cube {
  at: Point;
  colour: string;
  /** A dot shows the corner cube; a cross, a cube at fault. */
  mark?: "dot" | "cross";
}

export interface Facet {
  corners: [number, number][];
  colour: string;
  mark?: Cube["mark"];
  /** The light or shadow laid over the colour. */
  shade: string;
}

export function slant([east, north, up]: Point): [number, number] {
  return [east + north * 0.5, -up - north * 0.42];
}

// prettier-ignore
const FACES: { shade: string; corners: Point[] }[] = [
  { shade: "#ffffff70", corners: [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]] },
  { shade: "#00000000", corners: [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]] },
  { shade: "#2a100048", corners: [[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1]] },
];

/** The cubes' top, south and east faces, in the order in which to paint them. */
export function facets(cubes: readonly Cube[]): Facet[] {
  return [...cubes]
    .sort((a, b) => b.at[1] - a.at[1] || a.at[2] - b.at[2] || a.at[0] - b.at[0])
    .flatMap(({ at, ...look }) =>
      FACES.map(({ shade, corners }) => ({ ...look, shade, corners: corners.map((corner) => slant(add(at, corner))) })),
    );
}

/** The middle and size of the smallest upright rectangle round some facets. */
export function bounds(drawn: readonly Facet[]): { x: number; y: number; width: number; height: number } {
  const corners = drawn.flatMap((facet) => facet.corners);
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

export function blockCubes(card: string, corner?: Point, colour = colourOf(card)): Cube[] {
  return shape(card, corner).map((at) => ({ at, colour }));
}

/** A block as a card's picture shows it, with a dot on its corner cube. */
export function dottedCubes(card: string, colour?: string): Cube[] {
  return blockCubes(card, undefined, colour).map((cube, index) => (index ? cube : { ...cube, mark: "dot" }));
}
