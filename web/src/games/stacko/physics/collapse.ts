/** The end of a steady game. The rules have said that the tower falls; the physics shows how. */
import { Vector3 } from "three";
import type { StackoBoard } from "../../../host/types";
import { BLOCK, blocksOf, homeOf, liesWestToEast, placeOf, type Pose } from "../layout";
import { FRAMES_PER_SECOND, type Frame } from "./clip";
import { Shove, SHOVED_LEVELS } from "./shove";
import { STEPS_PER_SECOND, TowerWorld } from "./world";

const MOST_SECONDS = 6;

export interface Collapse {
  /** The tower without the block that was taken. */
  levels: StackoBoard["levels"];
  taken: number;
  from: string;
  /** 1 if the block left to the east or south, else -1. */
  end: number;
}

export function* collapse({ levels, taken, from, end }: Collapse): Generator<Frame> {
  const gap = placeOf(from);
  const alongX = liesWestToEast(gap.level);
  const poses: Pose[] = [];
  for (const { place, block } of blocksOf({ levels })) poses[block.id] = homeOf(place);
  const drawn = (poses[taken] = homeOf(gap));
  drawn[alongX ? 0 : 2] += end * (BLOCK.length + 0.25);

  // What stood on the block leans away from what is left of its level.
  const away = levels[gap.level - 1]?.[2] ? -1 : 1;
  const world = new TowerWorld(poses);
  const foot = Math.min(gap.level, levels.length - SHOVED_LEVELS) * BLOCK.height;
  const upper = world.bodies.filter((body, id) => id !== taken && body.position.y > foot);
  const shove = new Shove(upper, alongX ? new Vector3(0, 0, -away) : new Vector3(away, 0, 0));

  for (let step = 0; step < MOST_SECONDS * STEPS_PER_SECOND; step++) {
    if (step % (STEPS_PER_SECOND / FRAMES_PER_SECOND) === 0) {
      yield world.frame();
      if (shove.done && world.unrest() < 0.3) break;
    }
    shove.step();
    world.step();
  }
  world.free();
}
