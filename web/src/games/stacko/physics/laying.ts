/** Carrying a block to the top, which the hand does by itself, and laying it, which the player does. */
import { MathUtils, Vector3 } from "three";
import { BLOCK, type Pose } from "../layout";
import type { Hand } from "./hand";
import { Top, type Levels } from "./stack";
import { STEP, type TowerWorld } from "./world";

/** At this distance from the tower's axis, a block can turn without touching it. */
const WIDE = 4;
const CARRYING_SPEED = 22;
const HOVER = BLOCK.height + 0.55;
const LOWERING_SPEED = 2.2;
const FOLLOWING_SECONDS = 0.02;
const LETTING_GO_SECONDS = 0.35;
/** The share of its width that a block has for the others while it is lowered. */
const SLIM = 0.6;
/** How far from its slot's centre a block can be laid. */
const LEEWAY = { along: 1, across: 0.33, middle: 0.22 };
/** How far from the top's centre a block can be steered. A tap that is further out than `free` chooses no slot. */
const STEERING = { free: 2.6, helped: 1.3 };
/** A moving block swings in the fingers, by this many radians for each width a second, and takes time to steady. */
const SWING = { share: 0.035, most: 0.16, rate: 2.5 };

/** The middle if it is free, or else the side that is nearer to the tower's foot. */
function safestSlot(top: Top): number {
  const foot = top.local(new Vector3()).across;
  return top.free.includes(0) ? 0 : ((foot > 0 ? top.free.at(-1) : top.free[0]) ?? 0);
}

export class Laying {
  /** The spot on top that the block hangs over, or is on its way to. */
  readonly spot: Vector3;
  private readonly way: Vector3[];
  private twist = 0;
  private slot = 0;
  /** Where on the top it is being laid, which goes along with the tower if that sways. */
  private down = { along: 0, across: 0 };
  private letGo = 0;

  constructor(
    private readonly world: TowerWorld,
    private readonly levels: Levels,
    readonly hand: Hand,
    /** The helping hand starts over a free slot, and lays the block squarely in the nearest one. */
    private readonly helped: boolean,
  ) {
    const { top } = this;
    const { position, rigid } = hand.body;
    const outward = position.clone().sub(top.centre).setY(0).normalize();
    const wide = top.centre.clone().addScaledVector(outward, WIDE);
    this.spot = helped ? top.point(0, safestSlot(top), HOVER) : top.point(0, 0, HOVER).addScaledVector(outward, 2);
    this.way = [wide.clone().setY(position.y), wide.setY(this.spot.y), this.spot];
    // The block collides with nothing while it is carried, so the automatic part cannot knock the tower over.
    rigid.collider(0).setSensor(true);
  }

  get top(): Top {
    return new Top(this.world, this.levels);
  }

  /** One step of the way up. True once the block hovers by the top. */
  carry(): boolean {
    const [next = this.spot] = this.way;
    if (this.way.length < 3) this.hand.facing.copy(this.top.rotation());
    this.hand.reach(next, CARRYING_SPEED, 0.06);
    if (this.hand.target.distanceTo(next) < 0.3) this.way.shift();
    this.hand.apply(1);
    return !this.way.length;
  }

  steer(x: number, z: number): void {
    const { centre } = this.top;
    const offset = this.spot
      .clone()
      .add(new Vector3(x, 0, z))
      .sub(centre)
      .setY(0)
      .clampLength(0, this.helped ? STEERING.helped : STEERING.free);
    this.spot.set(centre.x + offset.x, this.spot.y, centre.z + offset.z);
  }

  hover(): void {
    const { hand, top } = this;
    const swing = MathUtils.clamp(hand.body.velocity.dot(top.across) * SWING.share * 3, -SWING.most, SWING.most);
    if (!this.helped) this.twist += (swing - this.twist) * SWING.rate * STEP;
    hand.facing.copy(top.rotation(this.twist));
    hand.reach(this.spot.setY(top.centre.y + HOVER), CARRYING_SPEED, 0.05);
    hand.apply(1);
  }

  /** Where the block would come down, or nothing if it is over no free slot. */
  landing(): { slot: number; point: Vector3; twist: number } | undefined {
    const { top } = this;
    const over = top.local(this.spot);
    const [slot] = [...top.free].sort((a, b) => Math.abs(a - over.across) - Math.abs(b - over.across));
    if (slot === undefined) return;
    const { along, across } = this.helped ? { along: 0, across: slot } : over;
    if (Math.abs(across - slot) > 0.75 || Math.abs(along) > LEEWAY.along) return;
    // The hand keeps a block from taking its neighbour's room, but not from hanging over the edge.
    const [least, most] = slot ? [0.96, 1 + LEEWAY.across] : [-LEEWAY.middle, LEEWAY.middle];
    const sense = slot || 1;
    let offset = sense * MathUtils.clamp(across * sense, least, most);
    const middle = top.row[1] ?? null;
    if (slot && middle !== null) {
      const beside = top.local(this.world.body(middle).position).across * sense + 0.98;
      offset = sense * Math.max(offset * sense, beside);
    }
    return { slot: slot + 1, point: top.point(along, offset, this.hand.body.thickness / 2), twist: this.twist };
  }

  marks(): { slots: Pose[]; landing: Pose | null } {
    const { top } = this;
    const pose = (point: Vector3, twist = 0): Pose => [...point.toArray(), ...top.rotation(twist).toArray()];
    const landing = this.landing();
    const slots = top.free.map((offset) => pose(top.point(0, offset, BLOCK.height / 2)));
    return { slots, landing: landing ? pose(landing.point, landing.twist) : null };
  }

  /** Starts to lower the block. False if there is no room under it. */
  aimDown(tapped?: { x: number; z: number }): boolean {
    if (this.helped && tapped) {
      const point = new Vector3(tapped.x, this.top.centre.y, tapped.z);
      if (point.distanceTo(this.top.centre) < STEERING.free) this.spot.copy(point);
    }
    const landing = this.landing();
    if (!landing) return false;
    this.slot = landing.slot;
    this.down = this.top.local(landing.point);
    return true;
  }

  /** One step down. Gives the slot once the hand has let go. */
  lower(): number | undefined {
    const { hand, top } = this;
    const { position, thickness } = hand.body;
    const height = position.y - top.centre.y - thickness / 2;
    this.spot.copy(top.point(this.down.along, this.down.across, thickness / 2 - 0.1));
    const off = position.clone().sub(this.spot).setY(0).length();
    hand.facing.copy(top.rotation(this.twist));
    const speed = height > BLOCK.height && off > 0.1 ? 0 : MathUtils.clamp(height * 8, 0.5, LOWERING_SPEED);
    const sinkingTo = Math.max(hand.target.y - speed * FOLLOWING_SECONDS, this.spot.y);
    hand.reach(this.spot.clone().setY(sinkingTo), 6, FOLLOWING_SECONDS);
    const pressing = hand.target.y < this.spot.y + 0.01;
    if (height < BLOCK.height / 3) hand.body.rigid.collider(0).setSensor(false);
    if (height < 0.01 || pressing || this.letGo) this.letGo = Math.min(this.letGo + STEP / LETTING_GO_SECONDS, 1);
    // On the way down, the block first has no collisions and is then narrower than it looks, so it cannot catch on a
    // neighbour's edge. As it regains its width, it pushes the neighbour gently aside.
    if (this.letGo) hand.body.widen(MathUtils.lerp(SLIM, 1, this.letGo));
    else hand.body.slim(SLIM);
    hand.apply(1 - this.letGo, 0.6 * (1 - this.letGo));
    return this.letGo === 1 ? this.slot : undefined;
  }
}
