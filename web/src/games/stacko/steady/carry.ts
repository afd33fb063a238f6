/** Animates one block in a steady game: out of its slot, up the side and onto the top, or back again. */
import { Quaternion, Vector3 } from "three";
import { sound } from "../../../lib/sound";
import { ease, type Stage } from "../../../stage/stage";
import { BLOCK, homeOf, liesWestToEast, type Place } from "../layout";
import { centreOf, type BlockMesh } from "../tower";

/** How far a block slides to be clear of the tower. */
export const CLEAR = BLOCK.length + 0.25;
const HOVER = 1.25;

export class Carry {
  /** Along the block, towards east or south. */
  readonly axis: Vector3;
  /** How far it has slid along `axis`. */
  offset = 0;
  private raised = false;
  private readonly home: Vector3;

  constructor(
    private readonly stage: Stage,
    readonly mesh: BlockMesh,
    readonly from: Place,
  ) {
    this.axis = liesWestToEast(from.level) ? new Vector3(1, 0, 0) : new Vector3(0, 0, 1);
    this.home = centreOf(homeOf(from));
  }

  /** The end by which it leaves: the one it has been moved to, or else the one that faces the camera. */
  get end(): number {
    return Math.sign(this.offset) || Math.sign(this.axis.dot(this.stage.camera.position)) || 1;
  }

  slideTo(offset: number): void {
    this.offset = offset;
    this.mesh.position.copy(this.home).addScaledVector(this.axis, offset);
    this.stage.invalidate();
  }

  async slide(offset: number): Promise<void> {
    if (this.raised) return;
    const start = this.offset;
    const distance = Math.abs(offset - start);
    if (distance > 1) sound.slide();
    if (distance > 0)
      await this.stage.tween(120 + 90 * distance, (share) => this.slideTo(start + (offset - start) * share));
  }

  async drawOut(): Promise<void> {
    if (!this.raised) await this.slide(CLEAR * this.end);
  }

  /** Brings it to hover over the middle of `level`. */
  async raise(level: number): Promise<void> {
    if (this.raised) return;
    await this.drawOut();
    this.raised = true;
    await this.arc({ level, slot: "b" }, HOVER, "rising");
  }

  async lay(to: Place): Promise<void> {
    await this.raise(to.level);
    await this.arc(to, 0, "sinking", 280);
    sound.knock();
  }

  async putBack(): Promise<void> {
    if (this.raised) await this.arc(this.from, 0, "sinking", 450, this.offset);
    this.raised = false;
    await this.slide(0);
  }

  /** Rising, it gains its height before it moves over; sinking, it moves over first. So it never cuts the tower. */
  private arc(to: Place, above: number, way: "rising" | "sinking", ms = 550, along = 0): Promise<void> {
    const { position, quaternion } = this.mesh;
    const [start, facing] = [position.clone(), quaternion.clone()];
    const goal = centreOf(homeOf(to)).addScaledVector(this.axis, along);
    const turned = new Quaternion().fromArray(homeOf(to), 3);
    const part = (share: number, from: number): number => ease.smooth(Math.min(Math.max((share - from) / 0.55, 0), 1));
    const step = (share: number): void => {
      const [early, late] = [part(share, 0), part(share, 0.45)];
      const [over, up] = way === "rising" ? [late, early] : [early, late];
      position.lerpVectors(start, goal, over).setY(start.y + (goal.y + above - start.y) * up);
      quaternion.slerpQuaternions(facing, turned, over);
    };
    return this.stage.tween(ms, step, ease.linear);
  }
}
