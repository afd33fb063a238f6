/** The keys that work while the focus is in the dock. */
import { turnBearing } from "./geometry";
import type { AnglesTurn } from "./turn";

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/** Does what `key` stands for. False if it stands for nothing. */
export function press(turn: AnglesTurn, key: string): boolean {
  const arrow = ARROWS.indexOf(key);
  if (arrow >= 0) {
    const bearing = turnBearing(turn.facing.value, arrow);
    if (turn.place.value) turn.nudge(bearing);
    else turn.rotate(["U", bearing]);
    return true;
  }
  const actions: Record<string, () => unknown> = {
    pageup: () => turn.nudge("U"),
    pagedown: () => turn.nudge("D"),
    n: () => turn.cycle(1),
    p: () => turn.cycle(-1),
    q: () => turn.rotate(["N", "E"]),
    e: () => turn.rotate(["N", "W"]),
    c: () => turn.check(),
    x: () => (turn.seeThrough.value = !turn.seeThrough.value),
    f: () => (turn.flipped.value = !turn.flipped.value),
  };
  const action = actions[key.toLowerCase()];
  action?.();
  return action !== undefined;
}
