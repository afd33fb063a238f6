export const FRAMES_PER_SECOND = 60;

export interface Frame {
  /** Seven numbers for each block id: see `Pose`. */
  poses: Float32Array;
  /** How hard blocks struck since the frame before, from 0 to 1. */
  clatter: number;
}

/** A film can be played while it is still being made. */
export interface Film {
  frames: Frame[];
  complete: boolean;
}
