import type { Box } from "../../ui/Boxes";
import { bodyOf } from "./faces";
import { BLOCK, liesWestToEast } from "./layout";

/** A tower for a still picture. Each level is three colour letters, `.` for a gap; one block may be `drawn` out. */
export function towerBoxes(levels: string[], drawn?: { level: number; slot: number; by: number }): Box[] {
  const { length, height, width } = BLOCK;
  return levels.flatMap((row, index) =>
    [...row].flatMap((letter, slot): Box[] => {
      if (letter === ".") return [];
      const out = drawn?.level === index + 1 && drawn.slot === slot ? drawn.by : 0;
      const [y, colour] = [index * height, bodyOf(letter)];
      // A drawn block is still painted in its slot's turn, so it grows rather than moves.
      return liesWestToEast(index + 1)
        ? [{ at: [0, y, 2 - slot], size: [length + out, height, width], colour }]
        : [{ at: [slot, y, 0], size: [width, height, length + out], colour }];
    }),
  );
}
