/** The end of a steady game. The rules have said that the tower falls; the physics shows how. */
import type { StackoBoard } from "../../api/types";
import { BLOCK, blocksOf, homeOf, liesWestToEast, placeOf, type Pose } from "../layout";
import { FRAMES_PER_SECOND, type Frame } from "./film";
import { GRAVITY, STEPS_PER_SECOND, TowerWorld } from "./world";

const MOST_SECONDS = 6;
/** The push, in each block's own weight; the fewest levels that get it; and how far they go before it ends. */
const PUSH = { weights: 0.3, levels: 8, until: 1.5 };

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

  // What stood on the block leans away from what is left of its level. It is helped on its way: left alone it could
  // drop square, or come to rest at a slant, and hardly look fallen.
  const away = levels[gap.level - 1]?.[2] ? -1 : 1;
  const world = new TowerWorld(poses);
  const foot = Math.min(gap.level, levels.length - PUSH.levels) * BLOCK.height;
  const pushed = world.bodies.filter((body, id) => id !== taken && body.position.y > foot);
  const axis = alongX ? "z" : "x";
  const sense = alongX ? -away : away;
  const lean = (): number => (sense * pushed.reduce((sum, body) => sum + body.position[axis], 0)) / pushed.length;
  const goal = lean() + PUSH.until;
  let pushing = true;

  for (let step = 0; step < MOST_SECONDS * STEPS_PER_SECOND; step++) {
    pushing &&= lean() < goal;
    if (step % (STEPS_PER_SECOND / FRAMES_PER_SECOND) === 0) {
      yield world.frame();
      if (!pushing && world.unrest() < 0.3) break;
    }
    const push = (sense * (PUSH.weights + step / STEPS_PER_SECOND / 2.5) * GRAVITY) / STEPS_PER_SECOND;
    const impulse = { x: 0, y: 0, z: 0, [axis]: push };
    if (pushing) for (const body of pushed) body.rigid.applyImpulse(impulse, true);
    world.step();
  }
  world.free();
}
