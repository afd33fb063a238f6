/** Chooses the block on which the first pull is shown. */
import { Vector2 } from "three";
import type { StackoView } from "../../host/types";
import type { Stage } from "../../stage/stage";
import { endOf, fitsFinger } from "./ends";
import { blocksOf, nameOf } from "./layout";
import type { Tower } from "./tower";

/** Where the finger presses, and the way that it then pulls. Without a way, it only taps. */
export interface Lesson {
  at: Vector2;
  way?: Vector2;
}

/** The block is a safe one near the middle of the stage, and by hand a loose one. */
export function lessonOf(stage: Stage, tower: Tower, { board, legal }: StackoView, near: boolean): Lesson | null {
  const touch = matchMedia("(pointer: coarse)").matches;
  const middle = new Vector2(stage.canvas.clientWidth, stage.canvas.clientHeight).divideScalar(2);
  const thickness = (id = -1): number => board.hands?.thickness[id] ?? 0;
  const [end] = blocksOf(board)
    .filter(({ place, block }) => {
      const loose = board.levels[place.level - 1]?.some((other) => thickness(other?.id) > thickness(block.id));
      return (loose || !board.hands) && legal.some((move) => move.startsWith(`${nameOf(place)}-`));
    })
    .map(({ block }) => endOf(stage, tower.meshOf(block)))
    .filter((each) => !touch || !near || fitsFinger(each))
    .sort((a, b) => a.at.distanceTo(middle) - b.at.distanceTo(middle));
  if (!end) return null;
  const way = stage.project(end.centre.clone().add(end.outward)).sub(end.at).setLength(90);
  return { at: end.at, way: touch && !near ? undefined : way };
}
