/** The tower as rigid bodies. Lengths are in block widths, which is metres times 40, and a block's mass is 1. */
import { ColliderDesc, RigidBodyDesc, World, type RigidBody } from "@dimforge/rapier3d-deterministic-compat";
import { BLOCK, type Pose } from "../layout";
import type { Frame } from "./film";

export const STEPS_PER_SECOND = 240;
export const GRAVITY = 9.81 * 40;
const FRICTION = 0.4;
const TABLE_RADIUS = 12;
/** A block that has fallen this far under the table is out of sight, and is stopped. */
const FLOOR = -60;

export class TowerWorld {
  readonly bodies: RigidBody[];
  private readonly world = new World({ x: 0, y: -GRAVITY, z: 0 });
  private sinking: number[];

  /** `poses` go by block id. */
  constructor(poses: Pose[]) {
    Object.assign(this.world.integrationParameters, {
      dt: 1 / STEPS_PER_SECOND,
      numSolverIterations: 8,
      numInternalPgsIterations: 4,
      contact_natural_frequency: 240,
      normalizedAllowedLinearError: 0.0004,
      normalizedPredictionDistance: 0.04,
    });
    this.addTable();
    this.bodies = poses.map(([x, y, z, qx, qy, qz, qw]) => {
      const body = RigidBodyDesc.dynamic().setTranslation(x, y, z).setRotation({ x: qx, y: qy, z: qz, w: qw });
      const block = this.world.createRigidBody(body.setCanSleep(false));
      const box = ColliderDesc.cuboid(BLOCK.length / 2, BLOCK.height / 2, BLOCK.width / 2 - 0.005);
      this.world.createCollider(box.setMass(1).setFriction(FRICTION), block);
      return block;
    });
    this.sinking = poses.map(() => 0);
  }

  step(): void {
    this.world.step();
  }

  /** Where everything is now. A block that was sinking at the last frame and no longer is has struck something. */
  frame(): Frame {
    const poses = new Float32Array(this.bodies.length * 7);
    let clatter = 0;
    this.sinking = this.bodies.map((body, id) => {
      const [at, turn, sinking] = [body.translation(), body.rotation(), -body.linvel().y];
      poses.set([at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w], id * 7);
      if (at.y < FLOOR) body.setEnabled(false);
      else clatter = Math.max(clatter, ((this.sinking[id] ?? 0) - sinking) / 50);
      return sinking;
    });
    return { poses, clatter: Math.min(clatter, 1) };
  }

  /** The fastest block's speed. */
  unrest(): number {
    const speeds = this.bodies.filter((body) => body.isEnabled()).map((body) => body.linvel());
    return Math.max(0, ...speeds.map(({ x, y, z }) => Math.hypot(x, y, z)));
  }

  free(): void {
    this.world.free();
  }

  /** Contacts with a fixed body ignore the contact frequency, so the table is a dynamic one that cannot move. */
  private addTable(): void {
    const table = this.world.createRigidBody(RigidBodyDesc.dynamic().lockTranslations().lockRotations());
    // A box gives the tower steadier contacts than the round top does, so one is set in, a hair proud.
    const centre = ColliderDesc.cuboid(4, 2, 4).setTranslation(0, -2, 0);
    const round = ColliderDesc.cylinder(1, TABLE_RADIUS).setTranslation(0, -1.05, 0);
    for (const part of [centre, round]) this.world.createCollider(part.setFriction(FRICTION), table);
  }
}
