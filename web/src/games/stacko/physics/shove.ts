/** Pushes over a tower that has already begun to fall, so that every fall is a clear one. */
import { Vector3 } from "three";
import { GRAVITY, STEP, type Body } from "./world";

/** The push, in each block's own weight and growing by the second, and how far the blocks go before it ends. */
const PUSH = { weights: 0.3, growth: 0.4, until: 1.5 };
/** A shove takes at least this many of the top levels along. */
export const SHOVED_LEVELS = 8;

export class Shove {
  done = false;
  private seconds = 0;
  private readonly goal: number;

  constructor(
    private readonly bodies: Body[],
    private readonly way: Vector3,
  ) {
    this.goal = this.progress() + PUSH.until;
  }

  step(): void {
    this.done ||= !(this.progress() < this.goal);
    if (this.done) return;
    const impulse = this.way.clone().multiplyScalar((PUSH.weights + PUSH.growth * this.seconds) * GRAVITY * STEP);
    for (const { rigid } of this.bodies) rigid.applyImpulse(impulse, true);
    this.seconds += STEP;
  }

  private progress(): number {
    return this.bodies.reduce((sum, body) => sum + body.position.dot(this.way), 0) / this.bodies.length;
  }
}
