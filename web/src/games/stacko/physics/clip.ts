export const FRAMES_PER_SECOND = 60;

export interface Frame {
  /** Seven numbers for each block id: see `Pose`. */
  poses: Float32Array;
  /** How hard blocks struck since the frame before, from 0 to 1. */
  clatter: number;
}

/** A recorded animation. It can be played while its frames are still being computed. */
export interface Clip {
  frames: Frame[];
  complete: boolean;
}
