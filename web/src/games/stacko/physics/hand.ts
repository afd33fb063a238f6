/** The hand: a damped spring with a capped force, between a target and one block. */
import { Quaternion, Vector3 } from "three";
import { UP } from "./stack";
import { GRAVITY, STEP, type Body } from "./world";

/** Forces are in block weights, and stiffness in weights for each block width of stretch. */
export const STRENGTH = 24;
/** The extra force of the roughest pull. */
const JERK = 16;
const STIFFNESS = 30;
const DAMPING = 0.9;
/** The wrist, as the rate at which it closes an angle and the most that it can twist. */
const WRIST = { rate: 14, torque: 1.5 };

export class Hand {
  readonly target: Vector3;
  readonly facing: Quaternion;
  /** The force of the last step, the block's own weight aside. */
  readonly force = new Vector3();
  private readonly speed = new Vector3();

  constructor(readonly body: Body) {
    this.target = body.position.clone();
    this.facing = body.rotation.clone();
  }

  /** Moves the target one step towards `goal`, no faster than `speed`. True once it is there. */
  reach(goal: Vector3, speed: number, ease = 0.04): boolean {
    const way = goal.clone().sub(this.target);
    this.speed.copy(way).divideScalar(ease).clampLength(0, speed);
    this.target.addScaledVector(this.speed, STEP);
    return way.length() < 0.03;
  }

  /**
   * Applies the spring for one step. `bearing`, from 0 to 1, is how much of the block's weight the hand carries.
   * `wrench`, from 0 to 1, is how rough the pull is.
   */
  apply(bearing: number, strength = STRENGTH, wrench = 0): void {
    const { rigid, position, velocity, rotation } = this.body;
    this.force.subVectors(this.target, position).multiplyScalar(STIFFNESS);
    this.force.addScaledVector(this.speed.clone().sub(velocity), DAMPING);
    this.force.y = Math.min(Math.max(this.force.y, -3), 3) * bearing + Math.max(this.force.y, 0) * wrench;
    this.force.clampLength(0, strength + wrench * JERK);
    this.push(this.force.clone().addScaledVector(UP, bearing));

    const error = this.facing.clone().multiply(rotation.clone().invert());
    const wanted = new Vector3(error.x, error.y, error.z).multiplyScalar(2 * WRIST.rate * Math.sign(error.w));
    const spin = wanted.sub(rigid.angvel()).applyQuaternion(rotation.clone().invert());
    const impulse = spin.multiply(rigid.principalInertia()).multiplyScalar(0.5).applyQuaternion(rotation);
    rigid.applyTorqueImpulse(impulse.clampLength(0, bearing * WRIST.torque * GRAVITY * STEP), true);
  }

  /** Applies a force, in block weights, for one step. */
  push(force: Vector3): void {
    this.body.rigid.applyImpulse(force.clone().multiplyScalar(GRAVITY * STEP), true);
  }
}
