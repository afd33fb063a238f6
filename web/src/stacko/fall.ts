/** A fall on screen: asking the physics for it, and playing the film. */
import type { StackoBoard } from "../api/types";
import { reducedMotion } from "../app/prefs";
import { sound } from "../app/sound";
import type { Stage } from "../stage/stage";
import type { Collapse } from "./physics/collapse";
import { FRAMES_PER_SECOND, type Film } from "./physics/film";
import type { Tower } from "./tower";

/** The collapse after a steady game's last move, whose block left by `end`. Empty if the physics cannot be loaded. */
export function collapseOf({ levels, last }: StackoBoard, end: number): Promise<Film> {
  if (!last) return Promise.resolve([]);
  const worker = new Worker(new URL("./physics/worker.ts", import.meta.url), { type: "module" });
  return new Promise<Film>((resolve) => {
    worker.onmessage = (event: MessageEvent<Film>) => resolve(event.data);
    worker.onerror = () => resolve([]);
    worker.postMessage({ levels, taken: last.block.id, from: last.from, end } satisfies Collapse);
  }).finally(() => worker.terminate());
}

/** Plays `film` at `speed` times real time. With reduced motion, only its end is shown. */
export function playFilm(stage: Stage, tower: Tower, film: Film, speed: number): Promise<void> {
  const start = performance.now();
  const last = film.length - 1;
  const still = reducedMotion() || speed === Infinity;
  let shown = still ? last : -1;
  return stage.animate((now) => {
    const index = still ? last : Math.min(Math.floor(((now - start) / 1000) * FRAMES_PER_SECOND * speed), last);
    const loudest = Math.max(0, ...film.slice(shown + 1, index + 1).map((frame) => frame.clatter));
    if (loudest > 0.1) sound.knock(loudest);
    const frame = film[index];
    if (frame) tower.pose(frame.poses);
    shown = index;
    return index < last;
  });
}
