/** A pull with the helping hand. It follows the pointer along the block's axis only, smoothly and never fast. */
import { MathUtils } from "three";
import { BLOCK } from "../layout";
import { ALARMING, feelOf, Pull } from "./pull";
import { STEP } from "./world";

/** In block widths and seconds. The speed is below that at which a pull gets more friction. */
const PACE = { speed: 3, acceleration: 14, smoothing: 0.14 };
/** The friction of a block that the hand works loose. The tower can still ride on it, but does so less often. */
const LOOSENED_FRICTION = 0.03;
const FURTHEST = 2 * BLOCK.length;

export class HelpedPull extends Pull {
  /** The pointer has gone. A swipe is over long before the hand has followed it, so the hand goes on. */
  released = false;
  private asked = 0;
  private along = 0;
  private speed = 0;

  constructor(...parts: ConstructorParameters<typeof Pull>) {
    super(...parts);
    // The block starts to slide as it does under a tap, so that the two agree on what is tight.
    this.hand.body.resurface(this.friction);
  }

  /** Whether the block resists as a tight one does, or is taking other blocks along. */
  get tight(): boolean {
    return feelOf(this.hand.force.length()) === "tight" || this.disturbance.distance > ALARMING;
  }

  /** Whether the pointer has gone, and the hand has done what it asked. */
  get finished(): boolean {
    return this.released && (this.barred || Math.abs(this.asked - this.along) < 0.05);
  }

  loosen(): void {
    this.friction = LOOSENED_FRICTION;
  }

  override aim(along: number): void {
    if (!this.released) this.asked = MathUtils.clamp(along, -FURTHEST, FURTHEST);
  }

  override pause(): void {
    this.released = false;
    this.along = this.speed = 0;
    super.pause();
  }

  override step(): void {
    const wanted = MathUtils.clamp((this.asked - this.along) / PACE.smoothing, -PACE.speed, PACE.speed);
    this.speed += MathUtils.clamp(wanted - this.speed, -PACE.acceleration * STEP, PACE.acceleration * STEP);
    this.along += this.speed * STEP;
    super.aim(this.along, 0);
    super.step();
  }
}
