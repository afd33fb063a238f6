/** A tower as levels of block ids, and the geometry that follows from it. */
import { Quaternion, Vector3 } from "three";
import { BLOCK, homeOf, SLOTS, type Pose } from "../layout";
import type { Body, TowerWorld } from "./world";

/** Bottom first; slots a, b, c. */
export type Levels = (number | null)[][];

export const UP = new Vector3(0, 1, 0);

export function idsOf(row: Levels[number] | undefined): number[] {
  return (row ?? []).filter((id) => id !== null);
}

/** The poses of a tower straight from the tray: each level lies on the thickest block of the one below. */
export function stacked(levels: Levels, thickness: number[]): Pose[] {
  const poses: Pose[] = [];
  let floor = 0;
  levels.forEach((row, index) => {
    SLOTS.forEach((slot, i) => {
      const id = row[i] ?? null;
      if (id === null) return;
      const pose = (poses[id] = homeOf({ level: index + 1, slot }));
      pose[1] = floor + (thickness[id] ?? BLOCK.height) / 2;
    });
    floor += Math.max(...idsOf(row).map((id) => thickness[id] ?? BLOCK.height));
  });
  return poses;
}

/** A block's long axis on the level, in the sense nearer to east or south. */
export function axisOf(body: Body): Vector3 {
  const axis = new Vector3(1, 0, 0).applyQuaternion(body.rotation).setY(0).normalize();
  return axis.x + axis.z < 0 ? axis.negate() : axis;
}

/** Where the next block goes: the frame of the level that is being built, on the highest full one. */
export class Top {
  /** The middle of the surface on which blocks are laid. */
  readonly centre = new Vector3();
  /** The way that a block laid here points. */
  readonly along = new Vector3();
  /** From slot a to slot c. */
  readonly across: Vector3;
  /** The level's blocks so far, by slot. */
  readonly row: Levels[number];

  constructor(world: TowerWorld, levels: Levels) {
    const full = idsOf(levels.at(-1)).length === 3;
    const level = levels.length + Number(full);
    this.row = levels[level - 1] ?? [null, null, null];
    const under = idsOf(levels[level - 2]).map((id) => world.body(id));
    for (const body of under) {
      this.centre.addScaledVector(body.position, 1 / under.length);
      this.along.add(axisOf(body));
    }
    this.centre.y = Math.max(...under.map((body) => body.position.y + body.thickness / 2));
    this.across = this.along
      .clone()
      .normalize()
      .multiplyScalar(level % 2 ? -1 : 1);
    this.along.crossVectors(this.across, UP);
    if (this.along.x + this.along.z < 0) this.along.negate();
  }

  /** The free slots, as offsets along `across`: -1, 0 and 1. */
  get free(): number[] {
    return [-1, 0, 1].filter((offset) => this.row[offset + 1] === null);
  }

  /** A point's offsets from the centre. */
  local(point: Vector3): { along: number; across: number } {
    const offset = point.clone().sub(this.centre);
    return { along: offset.dot(this.along), across: offset.dot(this.across) };
  }

  point(along: number, across: number, height: number): Vector3 {
    return this.centre
      .clone()
      .addScaledVector(this.along, along)
      .addScaledVector(this.across, across)
      .addScaledVector(UP, height);
  }

  /** A level block that points `along`, turned by `twist`. */
  rotation(twist = 0): Quaternion {
    return new Quaternion().setFromAxisAngle(UP, Math.atan2(-this.along.z, this.along.x) + twist);
  }
}

/** The least push towards `way`, in block weights, at the level of this index, that would tip the tower over. */
export function sturdiness(world: TowerWorld, levels: Levels, index: number, way: Vector3): number {
  const rows = levels.map((row) => idsOf(row).map((id) => world.body(id)));
  const reach = (body: Body): number =>
    body.position.dot(way) + (Math.abs(axisOf(body).dot(way)) > 0.7 ? BLOCK.length : BLOCK.width) / 2;
  const pushes = rows.slice(0, index + 1).map((row, under) => {
    const edge = Math.max(...row.map(reach));
    const moment = rows
      .slice(under + 1)
      .flat()
      .reduce((sum, body) => sum + edge - body.position.dot(way), 0);
    return moment / ((index - under + 1) * BLOCK.height);
  });
  return Math.min(...pushes);
}
