/** Drives a simulation with a pointer's commands or a bot's script, and records its motion. */
import { BotPlayer, seeded, SKILLS, type Script } from "./botPlayer";
import type { Bot, Command, Setup, SimulationEvent, StorableEvent } from "./messages";
import { Recorder, toMillimetres } from "./motion";
import { Simulation } from "./simulation";
import type { Stepped } from "./timeline";
import { STEP } from "./world";

const STEPS_PER_SAMPLE = 4;

export class Run implements Stepped {
  readonly simulation: Simulation;
  script: Script | undefined;
  private readonly recorder = new Recorder();
  private readonly told: StorableEvent[] = [];
  private latest: SimulationEvent[] = [];
  private steps = 0;
  private fall: number | undefined;

  constructor(setup: Setup, bot?: Bot) {
    this.simulation = new Simulation(setup);
    if (setup.toppled !== null) this.fall = 0;
    else if (bot) this.script = new BotPlayer(this.simulation, SKILLS[bot.level], seeded(bot.seed)).turn(bot.choices);
  }

  get asleep(): boolean {
    return this.simulation.asleep && !this.script;
  }

  /** The time for which it has been stepped. */
  get seconds(): number {
    return this.steps * STEP;
  }

  perform(command: Command): void {
    this.simulation.perform(command);
  }

  step(): void {
    const { simulation } = this;
    const ms = Math.round(this.seconds * 1000);
    if (this.steps++ % STEPS_PER_SAMPLE === 0) this.recorder.sample(ms, simulation.poses());
    if (this.fall !== undefined || this.script?.next(this.latest).done) this.script = undefined;
    simulation.step();
    this.latest = simulation.news();
    for (const event of this.latest) {
      if (event.kind === "toppled") this.fall = ms;
      this.told.push(this.withPoses(event));
    }
  }

  /** What has happened since this was last asked. */
  news(): StorableEvent[] {
    return this.told.splice(0);
  }

  private withPoses(event: SimulationEvent): StorableEvent {
    const { kind } = event;
    const poses = this.simulation.poses();
    if (kind === "laid" || kind === "fallen") return { ...event, motion: this.recorder.motion(poses, this.fall) };
    return kind === "rested" || kind === "toppled"
      ? { ...event, poses: poses.map((pose) => toMillimetres(pose)) }
      : event;
  }
}
