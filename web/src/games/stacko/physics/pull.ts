/** Testing a block, and drawing it out of the tower. */
import { MathUtils, Vector3 } from "three";
import { BLOCK } from "../layout";
import { Hand } from "./hand";
import type { Feel } from "./messages";
import { axisOf, UP } from "./stack";
import { FRICTION, STEP, type Body, type TowerWorld } from "./world";

export const THIRD = BLOCK.length / 3;
/** How far a block that may not be taken can be drawn. */
const TETHER = { along: 0.85 * THIRD, aside: 0.2 };
const FASTEST = 16;
/**
 * How sideways error disturbs a pull. A slow pull ignores `forgiven` of it, and a pull at `speed` ignores none. Of the
 * rest, `share` moves the block sideways, and `lift` times that moves it upwards.
 */
const WOBBLE = { forgiven: 0.5, speed: 9, share: 0.6, lift: 1.6 };
/**
 * A straight pull below this speed has this low friction. A faster or crooked pull has more, up to the full friction.
 */
const EASED = { speed: 4, friction: 0.08 };
/** A pull is dragging the tower once another block has moved this far: 2 mm. */
export const ALARMING = 0.08;

/** How far any block but one has moved since this was made, of those within `range` of its height. */
export class Disturbance {
  private readonly before: Vector3[];

  constructor(
    private readonly world: TowerWorld,
    private readonly except: Body,
    private readonly range = Infinity,
  ) {
    this.before = world.bodies.map((body) => body.position.clone());
  }

  get distance(): number {
    const moved = this.world.bodies.map((body, id) =>
      body === this.except || Math.abs(body.position.y - this.except.position.y) > this.range
        ? 0
        : body.position.distanceTo(this.before[id] ?? body.position),
    );
    return Math.max(...moved);
  }
}

/** Tests a block: pushes it with a growing force, until it slides or another block moves. */
export class Test {
  private static readonly MOST = 8;
  private readonly hand: Hand;
  private readonly way: Vector3;
  private readonly disturbance: Disturbance;
  private force = 0.02;
  private gaveAt: number | undefined;

  /** `room` is how far the block may go. */
  constructor(
    world: TowerWorld,
    body: Body,
    sense: number,
    private readonly room: number,
  ) {
    this.hand = new Hand(body);
    body.resurface(EASED.friction);
    this.way = axisOf(body).multiplyScalar(sense);
    // Only its neighbours count: the top of a tall tower sways at any touch.
    this.disturbance = new Disturbance(world, body, 1.5 * BLOCK.height);
  }

  /** Returns the force that was needed, once that is known. It is infinite if the block never slid. */
  step(): number | undefined {
    const { body, target } = this.hand;
    const moved = body.position.clone().sub(target).dot(this.way);
    if (this.disturbance.distance > 0.04 || this.force > Test.MOST) return Infinity;
    const speed = body.velocity.dot(this.way);
    // The force goes on rising while the block gathers speed, so it is read as the block starts to slide.
    this.gaveAt = speed > 0.08 ? (this.gaveAt ?? this.force) : undefined;
    if (this.gaveAt !== undefined && moved > this.room) return this.gaveAt;
    if (speed < 0.5) this.force *= 1 + 9 * STEP;
    this.hand.push(this.way.clone().multiplyScalar(this.force * MathUtils.clamp(2 - speed, 0, 1)));
    return undefined;
  }
}

export function feelOf(force: number): Feel {
  return force < 0.45 ? "loose" : force < 3 ? "snug" : "tight";
}

export class Pull {
  readonly hand: Hand;
  readonly disturbance: Disturbance;
  readonly axis: Vector3;
  /** The friction of a slow, straight pull. */
  protected friction = EASED.friction;
  private readonly side: Vector3;
  private readonly start: Vector3;
  private origin: Vector3;
  private wanted = { along: 0, aside: 0 };
  private haste = 0;

  /** `home` is the centre of the block's slot. */
  constructor(
    world: TowerWorld,
    body: Body,
    private readonly home: () => Vector3,
    private readonly tethered: boolean,
  ) {
    this.hand = new Hand(body);
    this.disturbance = new Disturbance(world, body);
    this.axis = axisOf(body);
    this.side = this.axis.clone().cross(UP);
    this.origin = this.start = body.position.clone();
  }

  /** How far the block is out of its slot. */
  get out(): { along: number; aside: number } {
    const offset = this.hand.body.position.clone().sub(this.home());
    return { along: offset.dot(this.axis), aside: offset.dot(this.side) };
  }

  /** Whether the pointer asks for more than a tethered block will give. */
  get barred(): boolean {
    return this.tethered && Math.abs(this.origin.clone().sub(this.home()).dot(this.axis) + this.wanted.along) > THIRD;
  }

  get drawn(): boolean {
    const { along, aside } = this.out;
    return !this.tethered && (Math.abs(along) > THIRD || Math.abs(aside) > 0.6 * BLOCK.width);
  }

  get clear(): boolean {
    const offset = this.hand.body.position.clone().sub(this.home());
    return Math.abs(offset.dot(this.axis)) > BLOCK.length + 0.08 || Math.abs(offset.dot(this.side)) > 2.2 * BLOCK.width;
  }

  aim(along: number, aside: number): void {
    this.wanted = { along, aside };
  }

  /** Stops pulling and keeps hold. The next aim counts from here. */
  pause(): void {
    this.origin = this.hand.body.position.clone().setY(this.start.y);
    this.hand.target.copy(this.origin);
    this.aim(0, 0);
  }

  step(): void {
    const { hand, wanted } = this;
    const forgiven = WOBBLE.forgiven * Math.max(1 - this.haste / WOBBLE.speed, 0);
    const aside = Math.sign(wanted.aside) * Math.max(Math.abs(wanted.aside) - forgiven, 0) * WOBBLE.share;
    const goal = this.origin.clone().addScaledVector(this.axis, wanted.along).addScaledVector(this.side, aside);
    if (!this.tethered) goal.y += Math.abs(aside) * WOBBLE.lift;
    if (this.tethered) {
      const offset = goal.clone().sub(this.home());
      for (const [way, most] of [
        [this.axis, TETHER.along],
        [this.side, TETHER.aside],
      ] as const) {
        const asked = offset.dot(way);
        goal.addScaledVector(way, MathUtils.clamp(asked, -most, most) - asked);
      }
    }
    const before = hand.target.clone();
    hand.reach(goal, FASTEST);
    this.haste += (before.distanceTo(hand.target) / STEP - this.haste) * 8 * STEP;
    const { along, aside: off } = this.out;
    const bearing = Math.max(
      MathUtils.smoothstep(Math.abs(along), 0.6, 1.4),
      MathUtils.smoothstep(Math.abs(off), 1, 1.5),
    );
    const roughness = Math.min(Math.max(this.haste - EASED.speed, 0) / 6 + Math.abs(aside) * 2, 1);
    hand.body.rigid.collider(0).setFriction(MathUtils.lerp(this.friction, FRICTION, roughness));
    hand.apply(bearing, undefined, Math.min(Math.abs(aside), 1));
  }
}
