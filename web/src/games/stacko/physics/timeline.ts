/**
 * Runs the fixed-step simulation in real time. A command takes effect at the time when it was made, so the frame rate
 * does not change the result. If the device cannot keep up, the tower moves in slow motion.
 */
import type { Command } from "./messages";

/** Commands wait this long, which covers their delivery at 30 frames a second. */
const LATENCY_MS = 36;
/** If the simulation is further behind the clock than this, the extra time is skipped. */
const MOST_BEHIND_MS = 100;
/** Queued commands keep their spacing up to this; a longer pause lets the simulation catch up. */
const LONGEST_GAP_MS = 250;

const HURRIED_SPEED = 4;

export interface Stepped {
  readonly asleep: boolean;
  perform(command: Command): void;
  step(): void;
}

export class Timeline {
  /** The milliseconds that were simulated, and skipped, while the tower was moving. */
  readonly spent = { simulated: 0, lost: 0 };
  private steps = 0;
  private hurried = false;
  private readonly queue: { due: number; command: Command }[] = [];
  private last = { at: -Infinity, due: -Infinity };

  /** `origin` is the time of step 0, on the clock that stamps the commands. */
  constructor(
    private readonly simulation: Stepped,
    private stepMs: number,
    private origin: number,
  ) {}

  get idle(): boolean {
    return this.simulation.asleep && !this.queue.length;
  }

  push(command: Command, at: number): void {
    const spaced = this.last.due + Math.min(at - this.last.at, LONGEST_GAP_MS);
    const due = Math.max(at + LATENCY_MS - this.origin, spaced, this.steps * this.stepMs);
    this.queue.push({ due, command });
    this.last = { at, due };
  }

  /** Runs the rest faster, if the device can. The steps are the same, and so is the result. */
  hurry(): void {
    if (this.hurried) return;
    this.hurried = true;
    this.origin += this.steps * this.stepMs * (1 - 1 / HURRIED_SPEED);
    this.stepMs /= HURRIED_SPEED;
  }

  advance(now: number): void {
    const { simulation, queue, stepMs } = this;
    const budget = Math.ceil(MOST_BEHIND_MS / stepMs / (this.hurried ? HURRIED_SPEED : 1));
    for (let done = 0; (this.steps + 1) * stepMs <= now - this.origin; this.steps++) {
      while (queue[0] && queue[0].due <= this.steps * stepMs)
        simulation.perform((queue.shift() as (typeof queue)[0]).command);
      if (simulation.asleep) {
        const wake = Math.min(
          Math.ceil((queue[0]?.due ?? Infinity) / stepMs),
          Math.floor((now - this.origin) / stepMs),
        );
        this.steps = Math.max(this.steps, wake - 1);
      } else if (done++ < budget) {
        simulation.step();
        this.spent.simulated += stepMs;
      } else {
        const owed = now - this.origin - this.steps * stepMs;
        this.origin += owed;
        // A gap of many seconds is a sleeping device, not a slow one.
        if (!this.hurried) this.spent.lost += Math.min(owed, 500);
        return;
      }
    }
  }
}
