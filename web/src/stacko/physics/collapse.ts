/** The end of a steady game. The rules have said that the tower falls; the physics shows how. */
import type { StackoBoard } from "../../api/types";
import { BLOCK, blocksOf, homeOf, liesWestToEast, placeOf, type Pose } from "../layout";
import { FRAMES_PER_SECOND, type Film } from "./film";
import { GRAVITY, STEPS_PER_SECOND, TowerWorld } from "./world";

const MOST_SECONDS = 4;
const PUSH = { seconds: 0.3, weights: 0.55 };

export interface Collapse {
  /** The tower without the block that was taken. */
  levels: StackoBoard["levels"];
  taken: number;
  from: string;
  /** 1 if the block left to the east or south, else -1. */
  end: number;
}

export function collapse({ levels, taken, from, end }: Collapse): Film {
  const gap = placeOf(from);
  const alongX = liesWestToEast(gap.level);
  const poses: Pose[] = [];
  for (const { place, block } of blocksOf({ levels })) poses[block.id] = homeOf(place);
  const drawn = (poses[taken] = homeOf(gap));
  drawn[alongX ? 0 : 2] += end * (BLOCK.length + 0.25);

  // What stood on the block leans away from what is left of its level. It is helped on its way, since with the
  // whole level gone it could drop square and stand.
  const away = levels[gap.level - 1]?.[2] ? -1 : 1;
  const push = (away * PUSH.weights * GRAVITY) / STEPS_PER_SECOND;
  const impulse = alongX ? { x: 0, y: 0, z: -push } : { x: push, y: 0, z: 0 };
  const world = new TowerWorld(poses);
  const above = world.bodies.filter((body) => body.translation().y > gap.level * BLOCK.height);

  const film: Film = [];
  for (let step = 0; step < MOST_SECONDS * STEPS_PER_SECOND; step++) {
    const pushing = step < PUSH.seconds * STEPS_PER_SECOND;
    if (step % (STEPS_PER_SECOND / FRAMES_PER_SECOND) === 0) {
      film.push(world.frame());
      if (!pushing && world.unrest() < 0.3) break;
    }
    if (pushing) for (const body of above) body.applyImpulse(impulse, true);
    world.step();
  }
  world.free();
  return film;
}
