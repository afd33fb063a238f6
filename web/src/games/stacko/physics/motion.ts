/** A move's motion as records keep it, in millimetres: writing it down, and playing it back without the engine. */
import type { MoveMotion } from "../../../host/types";
import { BLOCK, type Pose } from "../layout";
import { FRAMES_PER_SECOND, type Clip, type Frame } from "./clip";

export const MM = 25;
/** The most keys that the server takes, which keeps the longest game inside the record limit. */
const MOST_KEYS = { standing: 800, fallen: 8000 };
/** A longer turn is played back faster. */
const LONGEST_CLIP_MS = 15_000;

/** A time in milliseconds, then a pose. */
type Key = number[];

export function toMillimetres(pose: ArrayLike<number>, digits = 3): number[] {
  return Array.from(pose, (value, i) => Number(i < 3 ? (value * MM).toFixed(digits) : value.toFixed(digits + 3)));
}

export function fromMillimetres(pose: number[]): Pose {
  return pose.map((value, i) => (i < 3 ? value / MM : value)) as Pose;
}

function keyBetween(from: Key, to: Key, time: number): Key {
  const [start = 0, end = 0] = [from[0], to[0]];
  const share = end > start ? Math.min(Math.max((time - start) / (end - start), 0), 1) : 0;
  return from.map((value, i) => value + ((to[i] ?? 0) - value) * share);
}

/** About how far apart a block's corners are at two keys, in millimetres. */
function apart(a: Key, b: Key): number {
  return Math.hypot(...a.map((value, i) => (i ? (value - (b[i] ?? 0)) * (i > 3 ? BLOCK.length * MM : 1) : 0)));
}

/** Drops the keys that a straight run between their neighbours passes within `tolerance` of (Douglas and Peucker). */
function thinned(keys: Key[], tolerance: number): Key[] {
  const [first = [], last = []] = [keys[0], keys.at(-1)];
  const errors = keys.map((key) => apart(key, keyBetween(first, last, key[0] ?? 0)));
  const worst = errors.reduce((best, error, i) => (error > (errors[best] ?? 0) ? i : best), 0);
  if ((errors[worst] ?? 0) <= tolerance) return keys.length > 1 ? [first, last] : keys;
  return [...thinned(keys.slice(0, worst + 1), tolerance).slice(0, -1), ...thinned(keys.slice(worst), tolerance)];
}

export class Recorder {
  private readonly tracks: Key[][] = [];
  private before = 0;

  /** Notes the blocks that have moved. `ms` must rise from call to call. */
  sample(ms: number, poses: Pose[]): void {
    poses.forEach((pose, id) => {
      const track = (this.tracks[id] ??= []);
      const [key, last] = [[ms, ...toMillimetres(pose, 1)], track.at(-1)];
      if (last && apart(key, last) < 0.25) return;
      if (last && last[0] !== this.before) track.push([this.before, ...last.slice(1)]);
      track.push(key);
    });
    this.before = ms;
  }

  motion(poses: Pose[], fall?: number): MoveMotion {
    const most = fall === undefined ? MOST_KEYS.standing : MOST_KEYS.fallen;
    let tracks = this.tracks.map((keys, id) => ({ id, keys })).filter(({ keys }) => keys.length > 1);
    let tolerance = 0.3;
    do {
      tracks = tracks.map(({ id, keys }) => ({ id, keys: thinned(keys, tolerance) }));
      tolerance *= 1.5;
    } while (tracks.reduce((count, { keys }) => count + keys.length, 0) > most);
    return { poses: poses.map((pose) => toMillimetres(pose)), tracks, ...(fall === undefined ? {} : { fall }) };
  }
}

/** The clip of a recorded move, from `start` milliseconds in. */
export function clipOf({ poses, tracks }: MoveMotion, start = 0): Clip {
  const length = Math.max(0, ...tracks.map(({ keys }) => (keys.at(-1)?.[0] ?? 0) - start));
  const count = Math.ceil((Math.min(length, LONGEST_CLIP_MS) / 1000) * FRAMES_PER_SECOND);
  const end = Float32Array.from(poses.flatMap(fromMillimetres));
  const frames: Frame[] = Array.from({ length: count }, () => ({ poses: end.slice(), clatter: 0 }));
  for (const { id, keys } of tracks) {
    let [at, height, sinking] = [0, 0, 0];
    frames.forEach((frame, index) => {
      const time = start + (length * index) / count;
      while ((keys[at + 1]?.[0] ?? Infinity) <= time) at++;
      const from = keys[at];
      if (!from) return;
      const pose = fromMillimetres(keyBetween(from, keys[at + 1] ?? from, time).slice(1));
      frame.poses.set(pose, id * 7);
      const speed = index ? (height - pose[1]) * FRAMES_PER_SECOND : 0;
      if (speed >= -1) frame.clatter = Math.min(Math.max(frame.clatter, (sinking - speed) / 20), 1);
      [height, sinking] = [pose[1], speed];
    });
  }
  return { frames: [...frames, { poses: end, clatter: 0 }], complete: true };
}
