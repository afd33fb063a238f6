/** Where a block's cubes lie and how it turns. Only the host decides whether it balances or can slide in. */
import type { AnglesView, Direction, Task, Way } from "../../host/types";

export const SIDE = 4;
/** The floors of the printed game, which is the most that a box has. */
export const FLOORS = 6;
export const FILES = "abcd";

/** Steps east, north and up; as a cell, counted from `a1.1`. */
export type Point = readonly [number, number, number];
export type Bearing = Task["facing"];

/** A block in the box: its orientation, written like a card, and its corner cube's cell. */
export interface Piece {
  card: string;
  cell: string;
}

export const STEPS: Record<Direction, Point> = {
  N: [0, 1, 0],
  E: [1, 0, 0],
  S: [0, -1, 0],
  W: [-1, 0, 0],
  U: [0, 0, 1],
  D: [0, 0, -1],
};
export const DIRECTIONS = Object.keys(STEPS) as Direction[];
/** Clockwise, seen from the sky. */
export const BEARINGS: readonly Bearing[] = ["N", "E", "S", "W"];
export const WAYS: readonly Way[] = ["U", ...BEARINGS];
export const OPPOSITE: Record<Direction, Direction> = { N: "S", E: "W", S: "N", W: "E", U: "D", D: "U" };

export const CARDS = DIRECTIONS.flatMap((long) =>
  DIRECTIONS.filter((short) => short !== long && short !== OPPOSITE[long]).map((short) => long + short),
);

/** The number of floors in this game's box. */
export function floorsOf({ options }: AnglesView): number {
  return Number(options.floors ?? FLOORS);
}

/** The number of blocks that fill this game's box. Four fill a floor. */
export function perfectCount(view: AnglesView): number {
  return SIDE * floorsOf(view);
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function add(from: Point, step: Point, times = 1): Point {
  return [from[0] + step[0] * times, from[1] + step[1] * times, from[2] + step[2] * times];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(...add(a, b, -1));
}

export function pointOf(cell: string): Point {
  return [FILES.indexOf(cell.charAt(0)), Number(cell[1]) - 1, Number(cell[3]) - 1];
}

export function cellAt([east, north, up]: Point): string {
  return `${FILES.charAt(east)}${north + 1}.${up + 1}`;
}

export function inside([east, north, up]: Point, floors: number): boolean {
  return Math.min(east, north, up) >= 0 && Math.max(east, north) < SIDE && up < floors;
}

export function edges(card: string): [long: Direction, short: Direction] {
  return [card[0] as Direction, card[1] as Direction];
}

/** The corner cube, the rest of the long edge, then the end of the short edge. */
export function shape(card: string, corner: Point = [0, 0, 0]): [Point, Point, Point, Point] {
  const [long, short] = edges(card);
  return [corner, add(corner, STEPS[long]), add(corner, STEPS[long], 2), add(corner, STEPS[short])];
}

/** The card that a move plays, and its cell. */
export function pieceOf(move: string): Piece {
  const [card = "", cell = ""] = move.split(/[@=^]/);
  return { card, cell };
}

/** The blocks of moves that are written with spaces between them. */
export function towerOf(answer: string): Piece[] {
  return answer.split(" ").filter(Boolean).map(pieceOf);
}

export function cubes({ card, cell }: Piece): Point[] {
  return shape(card, pointOf(cell));
}

/** The lowest cube, or the corner cube if that is among the lowest. A place's dot is drawn under it. */
export function foot(piece: Piece): Point {
  return cubes(piece).reduce((lowest, cube) => (cube[2] < lowest[2] ? cube : lowest));
}

/** The number of floors in use. */
export function height(blocks: readonly Piece[]): number {
  return Math.max(0, ...blocks.flatMap(cubes).map((cube) => cube[2] + 1));
}

/** For each filled cell, the index of its block. */
export function filled(blocks: readonly Piece[]): Map<string, number> {
  return new Map(blocks.flatMap((block, index) => cubes(block).map((cube) => [cellAt(cube), index] as const)));
}

/** The bearing so many quarter turns clockwise from `from`. */
export function turnBearing(from: Bearing, quarters: number): Bearing {
  return BEARINGS[(BEARINGS.indexOf(from) + quarters + 4) % 4] ?? from;
}

/** A quarter turn, named by two directions: what pointed the first way then points the second. */
export type Quarter = readonly [Direction, Direction];

export function turned(card: string, [from, to]: Quarter): string {
  const ring = [from, to, OPPOSITE[from], OPPOSITE[to]];
  return edges(card)
    .map((edge) => (ring.includes(edge) ? ring[(ring.indexOf(edge) + 1) % 4] : edge))
    .join("");
}
