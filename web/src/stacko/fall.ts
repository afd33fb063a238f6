/** A fall on screen: asking the physics for it, and playing the film. */
import type { StackoBoard } from "../api/types";
import { pause } from "../app/pause";
import { reducedMotion } from "../app/prefs";
import { sound } from "../app/sound";
import type { Stage } from "../stage/stage";
import { physicsWorker } from "./physics/client";
import { FRAMES_PER_SECOND, type Film, type Frame } from "./physics/film";
import type { ToWorker } from "./physics/messages";
import type { Tower } from "./tower";

export const SLOW_MOTION = 0.25;

/** The collapse after a steady game's last move, whose block left by `end`. Empty if the physics cannot be loaded. */
export function collapseOf({ levels, last }: StackoBoard, end: number): Film {
  const film: Film = { frames: [], complete: !last };
  if (!last) return film;
  const worker = physicsWorker();
  const finish = (): void => {
    film.complete = true;
    worker.terminate();
  };
  worker.onmessage = ({ data }: MessageEvent<Frame | null>) => (data ? film.frames.push(data) : finish());
  worker.onerror = finish;
  worker.postMessage({
    kind: "collapse",
    collapse: { levels, taken: last.block.id, from: last.from, end },
  } satisfies ToWorker);
  return film;
}

/** Plays `film` at `speed` times real time. With reduced motion, or at infinite speed, only its end is shown. */
export async function playFilm(
  stage: Stage,
  tower: Tower,
  film: Film,
  speed: number,
  stopped = () => false,
): Promise<void> {
  const { frames } = film;
  // Slow motion is only ever asked for, so it plays even when motion is reduced.
  const still = (reducedMotion() && speed !== SLOW_MOTION) || speed === Infinity;
  while (!film.complete && (still || !frames.length)) await pause(30);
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
    return !film.complete || at < frames.length - 1;
  });
}
