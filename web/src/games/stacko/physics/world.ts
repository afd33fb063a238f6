/** The tower as rigid bodies. Lengths are in block widths, and a block's mass is 1. */
import {
  CoefficientCombineRule,
  ColliderDesc,
  RigidBodyDesc,
  World,
  type RigidBody,
} from "@dimforge/rapier3d-deterministic-compat";
import { Quaternion, Vector3 } from "three";
import { BLOCK, type Pose } from "../layout";
import type { Frame } from "./clip";

export const STEPS_PER_SECOND = 120;
export const STEP = 1 / STEPS_PER_SECOND;
/**
 * In block widths per second squared. This is the pace of 15 cm garden blocks, as table-top ones fall too fast to
 * watch.
 */
export const GRAVITY = 65;
export const FRICTION = 0.5;
/** A real block's inertia about its length is 0.11. Five times that lets the solver keep a tall tower stiff. */
const INERTIA = { x: 0.55, y: 0.83, z: 0.78 };
/** Rigid blocks lose nothing as wood does: without this, a tall tower would sway for minutes. */
const DAMPING = 0.8;
/** Blocks are a little narrower than their slots, as real ones are, so that neighbours do not jam. */
const WIDTH = BLOCK.width - 0.04;
const TABLE_RADIUS = 12;
/** A block that has fallen this far under the table is out of sight, and is stopped. */
const FLOOR = -60;

/** One block, read once for each step. */
export class Body {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly velocity = new Vector3();
  /** By how far it went in the last step. The velocity of a held block is not zero even while it hangs still. */
  speed = 0;

  constructor(
    private readonly world: World,
    readonly rigid: RigidBody,
    readonly thickness: number,
  ) {
    this.addBox(1);
    this.read();
  }

  read(): void {
    const position = this.rigid.translation();
    this.speed = this.position.distanceTo(position) / STEP;
    this.position.copy(position);
    const { x, y, z, w } = this.rigid.rotation();
    this.rotation.set(x, y, z, w);
    this.velocity.copy(this.rigid.linvel());
  }

  /** Makes it a `share` of its width to the other blocks. */
  slim(share: number): void {
    this.rigid.collider(0).setHalfExtents({ x: BLOCK.length / 2, y: this.thickness / 2, z: (share * WIDTH) / 2 });
  }

  /** Like `slim`, for a block that touches others. Contacts outlast a change of shape, so it gets a new collider. */
  widen(share: number): void {
    this.world.removeCollider(this.rigid.collider(0), true);
    this.addBox(share);
  }

  /** The engine keeps a resting contact as it was, friction included, until a shape is set anew. */
  resurface(friction: number): void {
    this.rigid.collider(0).setFriction(friction);
    this.slim(1);
  }

  /** The sine of the angle by which it is off the level. */
  get tilt(): number {
    const up = new Vector3(0, 1, 0).applyQuaternion(this.rotation);
    return Math.hypot(up.x, up.z);
  }

  private addBox(share: number): void {
    const box = ColliderDesc.cuboid(BLOCK.length / 2, this.thickness / 2, (share * WIDTH) / 2)
      .setFriction(FRICTION)
      .setFrictionCombineRule(CoefficientCombineRule.Min);
    this.world.createCollider(box.setMassProperties(1, new Vector3(), INERTIA, new Quaternion()), this.rigid);
  }
}

export class TowerWorld {
  readonly bodies: Body[];
  private readonly world = new World({ x: 0, y: -GRAVITY, z: 0 });
  private sinking: number[];

  /** `poses` and `thickness` go by block id. */
  constructor(poses: Pose[], thickness: number[] = []) {
    Object.assign(this.world.integrationParameters, {
      dt: STEP,
      numSolverIterations: 8,
      numInternalPgsIterations: 6,
      contact_natural_frequency: 300,
      normalizedAllowedLinearError: 0.0004,
      normalizedPredictionDistance: 0.04,
    });
    this.addTable();
    this.bodies = poses.map((pose, id) => this.addBlock(pose, thickness[id] ?? BLOCK.height));
    this.sinking = poses.map(() => 0);
  }

  body(id: number): Body {
    const body = this.bodies[id];
    if (!body) throw new Error(`there is no block ${id}`);
    return body;
  }

  step(): void {
    this.world.step();
    for (const body of this.bodies) {
      body.read();
      if (body.position.y < FLOOR) body.rigid.setEnabled(false);
    }
  }

  /** Where everything is now. A block that was sinking at the last frame and no longer is has struck something. */
  frame(): Frame {
    const poses = new Float32Array(this.bodies.length * 7);
    let clatter = 0;
    this.sinking = this.bodies.map(({ position, rotation, velocity }, id) => {
      position.toArray(poses, id * 7);
      rotation.toArray(poses, id * 7 + 3);
      if (position.y >= FLOOR) clatter = Math.max(clatter, ((this.sinking[id] ?? 0) + velocity.y) / 20);
      return -velocity.y;
    });
    return { poses, clatter: Math.min(clatter, 1) };
  }

  /** The fastest block's speed. */
  unrest(): number {
    return Math.max(...this.bodies.map((body) => body.speed));
  }

  free(): void {
    this.world.free();
  }

  private addBlock([x, y, z, ...turn]: Pose, thickness: number): Body {
    const placed = RigidBodyDesc.dynamic()
      .setTranslation(x, y, z)
      .setRotation(new Quaternion(...turn).normalize());
    const rigid = this.world.createRigidBody(placed.setCanSleep(false).setLinearDamping(DAMPING));
    return new Body(this.world, rigid, thickness);
  }

  /** Contacts with a fixed body ignore the contact frequency, so the table is a dynamic one that cannot move. */
  private addTable(): void {
    const table = this.world.createRigidBody(RigidBodyDesc.dynamic().lockTranslations().lockRotations());
    // A box gives steadier contacts than a cylinder, so the tower stands on a box that is slightly above the round top.
    const centre = ColliderDesc.cuboid(4, 2, 4).setTranslation(0, -2, 0);
    const round = ColliderDesc.cylinder(1, TABLE_RADIUS).setTranslation(0, -1.05, 0);
    for (const part of [centre, round]) this.world.createCollider(part.setFriction(FRICTION), table);
  }
}
