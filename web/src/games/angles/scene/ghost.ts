/** The block in the player's hand: solid in the air, where it is turned, and a caged ghost at a place. */
import { GreaterDepth, Group, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from "three";
import type { BufferGeometry, Quaternion } from "three";
import { ease, type Stage } from "../../../stage/stage";
import { INK } from "../drawing";
import { pointOf } from "../geometry";
import { Block, cageGeometry, centreOf, orientationOf, type BlockKit } from "./block";

/** From the corner cube to the middle of the box round the block, about which it turns in the air. */
const MIDDLE = new Vector3(1, 0.5, 0);

export interface Hold {
  /** How the block is turned. */
  card: string;
  /** Null for a block in the air. */
  cell: string | null;
  colour: string;
  striped: boolean;
}

/** A block's edges, which show faintly through whatever hides them. */
export class Cage extends Group {
  constructor(colour: string, thickness: number, hiddenOpacity: number) {
    super();
    const geometry = cageGeometry(thickness);
    const behind = { depthFunc: GreaterDepth, depthWrite: false, transparent: true, opacity: hiddenOpacity };
    const hidden = new Mesh(geometry, new MeshBasicMaterial({ color: colour, ...behind }));
    const seen = new Mesh(geometry, new MeshBasicMaterial({ color: colour, transparent: true }));
    // Either side of the ghost's own body, which thus hides its far edges while the tower hides none.
    hidden.renderOrder = 1.5;
    seen.renderOrder = 3;
    this.add(seen, hidden);
    this.visible = false;
  }
}

export class Ghost extends Group {
  readonly block: Block;
  /** The middle of the block while it is in the air. */
  readonly air = new Vector3(0, 3, 0);
  private readonly cage = new Cage(INK, 0.055, 0.75);
  private readonly glow: Mesh<BufferGeometry, MeshBasicMaterial>;
  private goal = "";

  constructor(
    private readonly stage: Stage,
    kit: BlockKit,
    private readonly firstCard: string,
  ) {
    super();
    this.block = new Block(kit, { card: firstCard, cell: "a1.1" });
    this.block.position.set(0, 0, 0);
    this.block.quaternion.identity();
    // Drawn before the block itself, so that it shows only where the tower is in the way.
    const behind = { depthFunc: GreaterDepth, depthWrite: false, transparent: true, opacity: 0.7 };
    this.glow = new Mesh(kit.body, new MeshBasicMaterial(behind));
    this.glow.renderOrder = 1;
    this.block.renderOrder = 2;
    this.add(this.block, this.glow, this.cage, ...cornerDots());
    this.visible = false;
  }

  hold(hold: Hold | null): void {
    const appearing = !this.visible;
    this.visible = hold !== null;
    this.stage.invalidate();
    if (!hold) {
      this.goal = "";
      return;
    }
    const { card, cell, colour, striped } = hold;
    this.block.restyle({ colour, striped, opacity: cell ? 0.94 : 1 });
    this.glow.material.color.set(colour);
    this.cage.visible = this.glow.visible = cell !== null;
    if (appearing) this.pose(this.air, orientationOf(this.firstCard));
    const middle = cell
      ? MIDDLE.clone()
          .applyQuaternion(orientationOf(card))
          .add(centreOf(pointOf(cell)))
      : this.air;
    this.glide(card, middle.clone());
  }

  /** Leans the block inside its cage, by a turn given in the scene's own axes. */
  tilt(turn: Quaternion): void {
    this.block.quaternion.copy(this.quaternion).invert().multiply(turn).multiply(this.quaternion);
  }

  get middle(): Vector3 {
    return MIDDLE.clone().applyQuaternion(this.quaternion).add(this.position);
  }

  private pose(middle: Vector3, turn = this.quaternion): void {
    this.quaternion.copy(turn);
    this.position.copy(middle).sub(MIDDLE.clone().applyQuaternion(turn));
  }

  private glide(card: string, to: Vector3): void {
    const goal = [card, ...to.toArray()].join();
    if (goal === this.goal) return;
    this.goal = goal;
    const [from, before, after] = [this.middle, this.quaternion.clone(), orientationOf(card)];
    const step = (share: number): void => {
      if (goal === this.goal) this.pose(from.clone().lerp(to, share), before.clone().slerp(after, share));
    };
    void (before.angleTo(after) > 0.1 ? this.stage.tween(380, step) : this.stage.tween(140, step, ease.out));
  }
}

/** A dot on each outer face of the corner cube, from which the directions run. */
function cornerDots(): Mesh[] {
  const [geometry, material] = [
    new SphereGeometry(0.17, 16, 10),
    new MeshBasicMaterial({ color: INK, transparent: true }),
  ];
  return [new Vector3(-1, 0, 0), new Vector3(0, -1, 0), new Vector3(0, 0, 1), new Vector3(0, 0, -1)].map((outward) => {
    const dot = new Mesh(geometry, material);
    dot.position.copy(outward).multiplyScalar(0.49);
    dot.scale.set(outward.x ? 0.1 : 1, outward.y ? 0.1 : 1, outward.z ? 0.1 : 1);
    dot.renderOrder = 3;
    return dot;
  });
}
