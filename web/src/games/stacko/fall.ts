/** Shows a tower's fall: it asks the physics for the frames, and plays them. */
import type { StackoBoard } from "../../host/types";
import { reducedMotion } from "../../lib/prefs";
import { sleep } from "../../lib/sleep";
import { sound } from "../../lib/sound";
import type { Stage } from "../../stage/stage";
import { physicsWorker } from "./physics/client";
import { FRAMES_PER_SECOND, type Clip, type Frame } from "./physics/clip";
import type { ToWorker } from "./physics/messages";
import type { Tower } from "./tower";

export const SLOW_MOTION = 0.25;

/** The collapse after a steady game's last move, whose block left by `end`. Empty if the physics cannot be loaded. */
export function collapseOf({ levels, last }: StackoBoard, end: number): Clip {
  const worker = last && physicsWorker();
  const clip: Clip = { frames: [], complete: !worker };
  if (!last || !worker) return clip;
  const finish = (): void => {
    clip.complete = true;
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<Frame | null>) => (data ? clip.frames.push(data) : finish());
  worker.onerror = finish;
  worker.postMessage({
    kind: "collapse",
    collapse: { levels, taken: last.block.id, from: last.from, end },
  } satisfies ToWorker);
  return clip;
}

/** Plays `clip` at `speed` times real time. With reduced motion, or at infinite speed, only its end is shown. */
export async function playClip(
  stage: Stage,
  tower: Tower,
  clip: Clip,
  speed: number,
  stopped = () => false,
): Promise<void> {
  const { frames } = clip;
  // Slow motion plays only on request, so it plays even when motion is reduced.
  const still = (reducedMotion() && speed !== SLOW_MOTION) || speed === Infinity;
  while (!clip.complete && (still || !frames.length)) await sleep(30);
  let [at, then] = [still ? frames.length : 0, performance.now()];
  await stage.animate((now) => {
    if (stopped()) return false;
    const from = Math.ceil(at);
    at = Math.min(at + ((now - then) / 1000) * FRAMES_PER_SECOND * (still ? 0 : speed), frames.length - 1);
    then = now;
    const loudest = Math.max(0, ...frames.slice(from, Math.ceil(at)).map((frame) => frame.clatter));
    if (loudest > 0.1) sound.knock(loudest);
    const [frame, next] = [frames[Math.floor(at)], frames[Math.ceil(at)]];
    if (frame && next) tower.pose(frame.poses, next.poses, at % 1);
    return !clip.complete || at < frames.length - 1;
  });
}
