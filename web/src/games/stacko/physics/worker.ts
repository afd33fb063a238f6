/** The physics, off the page's thread and on its own clock. */
import { init } from "@dimforge/rapier3d-deterministic-compat";
import { FRAMES_PER_SECOND } from "./clip";
import { toOwnTime } from "./clock";
import { collapse } from "./collapse";
import type { FromWorker, ToWorker } from "./messages";
import { Run } from "./run";
import { Timeline } from "./timeline";
import { STEP } from "./world";

const ready = init();
let current: { number: number; run: Run; timeline: Timeline } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function tick(): void {
  timer = undefined;
  if (!current) return;
  const { number, run, timeline } = current;
  const start = performance.now();
  timeline.advance(start);
  const { simulated, lost } = timeline.spent;
  const slow = lost > 2000 && lost > simulated / 2;
  self.postMessage({ run: number, report: run.simulation.report(), news: run.news(), slow } satisfies FromWorker);
  if (!timeline.idle) timer = setTimeout(tick, 1000 / FRAMES_PER_SECOND - (performance.now() - start));
}

function handle(message: ToWorker): void {
  if (message.kind === "collapse") {
    for (const frame of collapse(message.collapse)) self.postMessage(frame);
    return self.postMessage(null);
  }
  if (message.kind === "command") current?.timeline.push(message.command, toOwnTime(message.at));
  else if (message.kind === "hurry") current?.timeline.hurry();
  else {
    current?.run.simulation.world.free();
    current = undefined;
  }
  if (message.kind === "start") {
    const run = new Run(message.setup, message.bot);
    current = { number: message.run, run, timeline: new Timeline(run, STEP * 1000, performance.now()) };
  }
  timer ??= setTimeout(tick);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => void ready.then(() => handle(data)).catch(reportError);
