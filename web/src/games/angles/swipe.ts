/** Sideways spins a block in the air; up and down tips it away and back. */
import { turnBearing, type Bearing, type Quarter } from "./geometry";

/** In CSS pixels: how far a swipe goes for a quarter turn. */
const REACH = 44;

interface Spot {
  x: number;
  y: number;
}

/** Follows a pointer that went down at `start`. Give the returned function each place that it moves to. */
export function swipe(start: Spot, facing: Bearing, rotate: (quarter: Quarter) => void): (at: Spot) => void {
  let last = { x: start.x, y: start.y };
  return (at) => {
    const [x, y] = [at.x - last.x, at.y - last.y];
    const length = Math.hypot(x, y);
    if (length < REACH) return;
    // One swipe is one quarter turn, unless it goes on a long way.
    const beyond = (REACH * 0.9) / length;
    last = { x: at.x + x * beyond, y: at.y + y * beyond };
    if (Math.abs(x) > Math.abs(y)) rotate(x > 0 ? ["N", "W"] : ["N", "E"]);
    else rotate(["U", turnBearing(facing, y < 0 ? 0 : 2)]);
  };
}
