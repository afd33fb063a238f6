/** The blocks that have been placed, and how they slide in, lift out and wobble. */
import { Group, Quaternion, Vector3 } from "three";
import type { Way } from "../../../host/types";
import { reducedMotion } from "../../../lib/prefs";
import { sleep } from "../../../lib/sleep";
import { ease, type Stage } from "../../../stage/stage";
import type { TowerDisplay } from "../animator";
import type { ColouredPiece } from "../colours";
import { cubes, height, SIDE, STEPS, type Piece } from "../geometry";
import { Block, centreOf, orientationOf, PLATE, vectorOf, type BlockKit } from "./block";

const SLIDE_MS = 550;
const CARRY_MS = 280;
/** With motion reduced, each step of a lift is still held long enough to be seen. */
const STILL_MS = 500;

function same(a: Piece, b: Piece): boolean {
  return a.card === b.card && a.cell === b.cell;
}

export class Tower extends Group implements TowerDisplay {
  blocks: Block[] = [];
  /** The block that has been lifted out and waits to go back. */
  lifted: Block | undefined;
  /** Runs when the tower has changed, or needs more or less room. */
  onChange: (() => void) | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly kit: BlockKit,
  ) {
    super();
  }

  get floors(): number {
    return height(this.blocks.map((block) => block.piece));
  }

  show(pieces: readonly ColouredPiece[]): void {
    const kept = pieces.map((piece) => this.blockFor(piece));
    for (const block of this.blocks) if (!kept.includes(block)) block.discard();
    for (const block of kept) this.add(block);
    for (const block of kept) block.settle();
    this.blocks = kept;
    this.lifted = undefined;
    this.onChange?.();
  }

  async slideIn(piece: ColouredPiece, way: Way): Promise<void> {
    const block = this.blockFor(piece);
    const gate = this.gate(block, way);
    if (block === this.lifted) {
      await this.carry(block, gate.clone().setY(Math.max(block.position.y, gate.y)), CARRY_MS);
      await this.carry(block, gate, CARRY_MS);
    } else {
      this.blocks.push(block);
      this.add(block);
      block.position.copy(gate);
    }
    await this.carry(block, block.home, SLIDE_MS);
    if (this.lifted && reducedMotion()) await sleep(STILL_MS);
  }

  async slideOut(piece: Piece, way: Way, keep: boolean): Promise<void> {
    const block = this.find(piece);
    if (!block) return;
    if (keep) this.lifted = block;
    this.onChange?.();
    await this.carry(block, this.gate(block, way), SLIDE_MS);
    if (!keep) {
      this.blocks = this.blocks.filter((other) => other !== block);
      return block.discard();
    }
    // It waits high up on the viewer's right, clear of all five ways in.
    const { y } = this.gate(block, "U");
    await this.carry(block, block.position.clone().setY(y), CARRY_MS);
    await this.carry(block, new Vector3().setFromCylindricalCoords(3.6, this.stage.orbit.azimuth + 1.9, y), CARRY_MS);
    if (reducedMotion()) await sleep(STILL_MS);
  }

  /** Wobbles the blocks of these cards, as if they were about to fall. */
  wobble(cards: readonly string[]): void {
    const rocking = this.blocks.filter((block) => cards.includes(block.piece.card));
    void rock(this.stage, (tilt) => {
      for (const block of rocking) block.quaternion.multiplyQuaternions(tilt, orientationOf(block.piece.card));
    });
  }

  private find(piece: Piece): Block | undefined {
    return this.blocks.find((block) => same(block.piece, piece));
  }

  private blockFor(piece: ColouredPiece): Block {
    const block = this.find(piece) ?? new Block(this.kit, piece, piece.colour);
    // A player can pick another colour during a game.
    block.colour = piece.colour;
    return block;
  }

  /** Where a block is once it has slid clear of the tower by one of the ways. */
  private gate(block: Block, way: Way): Vector3 {
    const outward = vectorOf(STEPS[way]);
    const trailing = Math.min(...cubes(block.piece).map((cube) => centreOf(cube).dot(outward)));
    const edge = way === "U" ? PLATE + this.floors : SIDE / 2;
    return block.home.addScaledVector(outward, Math.max(edge + 1 - trailing, 1.5));
  }

  private async carry(block: Block, to: Vector3, ms: number): Promise<void> {
    const from = block.position.clone();
    if (!from.equals(to)) await this.stage.tween(ms, (share) => block.position.lerpVectors(from, to, share));
  }
}

/** A wobble that dies away, about the line of sight, where it is easiest to see. */
export function rock(stage: Stage, apply: (tilt: Quaternion) => void): Promise<void> {
  const axis = new Vector3().setFromCylindricalCoords(1, stage.orbit.azimuth, 0);
  const angle = (share: number): number => Math.sin(share * Math.PI * 5) * 0.13 * (1 - share);
  return stage.tween(1100, (share) => apply(new Quaternion().setFromAxisAngle(axis, angle(share))), ease.linear);
}
