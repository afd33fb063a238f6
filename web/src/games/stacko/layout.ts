/**
 * Where things are in the tower. One unit is a block's width, 25 mm; x runs east, y up and z south.
 * A block's own long axis is its x.
 */
import type { Colour, StackoBlock, StackoBoard } from "../../host/types";

export const BLOCK = { length: 3, height: 0.6, width: 1 } as const;
export const SLOTS = ["a", "b", "c"] as const;
export type Slot = (typeof SLOTS)[number];

export interface Place {
  level: number;
  slot: Slot;
}

/** A centre and a quaternion. */
export type Pose = [x: number, y: number, z: number, qx: number, qy: number, qz: number, qw: number];

/** The place that a move, or a place's own name, starts with. */
export function placeOf(text: string): Place {
  return { level: parseInt(text), slot: (/[abc]/.exec(text)?.[0] ?? "b") as Slot };
}

export function nameOf({ level, slot }: Place): string {
  return `${level}${slot}`;
}

export function liesWestToEast(level: number): boolean {
  return level % 2 === 1;
}

/** The pose of a block that lies square in its slot. */
export function homeOf({ level, slot }: Place): Pose {
  const [across, y] = [SLOTS.indexOf(slot) - 1, (level - 0.5) * BLOCK.height];
  return liesWestToEast(level) ? [0, y, -across, 0, 0, 0, 1] : [across, y, 0, 0, Math.SQRT1_2, 0, Math.SQRT1_2];
}

export function blocksOf(board: Pick<StackoBoard, "levels">): { place: Place; block: StackoBlock }[] {
  return board.levels.flatMap((row, index) =>
    SLOTS.flatMap((slot, i) => (row[i] ? [{ place: { level: index + 1, slot }, block: row[i] }] : [])),
  );
}

export function blockAt(board: StackoBoard, { level, slot }: Place): StackoBlock | undefined {
  return board.levels[level - 1]?.[SLOTS.indexOf(slot)] ?? undefined;
}

/** The level on which the next block is laid. */
export function topLevel(board: Pick<StackoBoard, "levels">): number {
  return board.levels.length + Number(board.levels.at(-1)?.every(Boolean));
}

export function levelsDown(top: number): number[] {
  return Array.from({ length: top }, (_, index) => top - index);
}

/** A move's parts: where the block comes from, and unless the tower falls where it goes and any colour named. */
export function partsOf(move: string, board: StackoBoard): { from: Place; to?: Place; call?: Colour } {
  const [, slot, call] = /-([abc])(?:=(.))?/.exec(move) ?? [];
  const to = slot ? { level: topLevel(board), slot: slot as Slot } : undefined;
  return { from: placeOf(move), to, call: call as Colour | undefined };
}
