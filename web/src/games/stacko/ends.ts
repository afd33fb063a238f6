/** The end of a block that faces the camera, as it lies on screen. */
import { Vector3, type Object3D, type Vector2 } from "three";
import type { Stage } from "../../stage/stage";
import { BLOCK } from "./layout";

/** The least size of something that a finger presses, in CSS pixels. */
export const FINGER_PIXELS = 44;

export interface End {
  /** Points out of the end, along the block. */
  outward: Vector3;
  centre: Vector3;
  /** The centre on the canvas. */
  at: Vector2;
  /** From one side of the end to the other, on the canvas. */
  across: Vector2;
}

export function endOf(stage: Stage, block: Object3D): End {
  const outward = new Vector3(1, 0, 0).applyQuaternion(block.quaternion);
  if (outward.dot(stage.camera.position.clone().setY(0)) < 0) outward.negate();
  const centre = block.position.clone().addScaledVector(outward, BLOCK.length / 2);
  const half = new Vector3(0, 0, BLOCK.width / 2).applyQuaternion(block.quaternion);
  const across = stage.project(centre.clone().add(half)).sub(stage.project(centre.clone().sub(half)));
  return { outward, centre, at: stage.project(centre), across };
}

export function fitsFinger({ across }: End): boolean {
  return Math.abs(across.x) >= FINGER_PIXELS;
}

/** For `Stage.landmarks`: a point `out` from just inside an end, and `aside` from its middle. */
export function pointBy({ centre, outward }: End, out = 0, aside = 0): Vector3 {
  const side = new Vector3(outward.z, 0, -outward.x);
  return centre
    .clone()
    .addScaledVector(outward, out - 0.05)
    .addScaledVector(side, aside);
}
