/** An attempt as it is played: by a pointer's commands or a bot's script, with its motion written down. */
import { Attempt } from "./attempt";
import type { Bot, Command, Happening, News, Setup } from "./messages";
import { Recorder, toMillimetres } from "./motion";
import { Robot, seeded, SKILLS, type Script } from "./robot";
import type { Stepped } from "./timeline";
import { STEP } from "./world";

const STEPS_PER_SAMPLE = 4;

export class Run implements Stepped {
  readonly attempt: Attempt;
  script: Script | undefined;
  private readonly recorder = new Recorder();
  private readonly told: News[] = [];
  private latest: Happening[] = [];
  private steps = 0;
  private fall: number | undefined;

  constructor(setup: Setup, bot?: Bot) {
    this.attempt = new Attempt(setup);
    if (setup.toppled !== null) this.fall = 0;
    else if (bot) this.script = new Robot(this.attempt, SKILLS[bot.level], seeded(bot.seed)).turn(bot.choices);
  }

  get asleep(): boolean {
    return this.attempt.asleep && !this.script;
  }

  /** The time for which it has been stepped. */
  get seconds(): number {
    return this.steps * STEP;
  }

  obey(command: Command): void {
    this.attempt.obey(command);
  }

  step(): void {
    const { attempt } = this;
    const ms = Math.round(this.seconds * 1000);
    if (this.steps++ % STEPS_PER_SAMPLE === 0) this.recorder.sample(ms, attempt.poses());
    if (this.fall !== undefined || this.script?.next(this.latest).done) this.script = undefined;
    attempt.step();
    this.latest = attempt.news();
    for (const happening of this.latest) {
      if (happening.kind === "toppled") this.fall = ms;
      this.told.push(this.withEvidence(happening));
    }
  }

  /** What has happened since this was last asked. */
  news(): News[] {
    return this.told.splice(0);
  }

  private withEvidence(happening: Happening): News {
    const { kind } = happening;
    const poses = this.attempt.poses();
    if (kind === "laid" || kind === "fallen") return { ...happening, motion: this.recorder.motion(poses, this.fall) };
    return kind === "rested" || kind === "toppled"
      ? { ...happening, poses: poses.map((pose) => toMillimetres(pose)) }
      : happening;
  }
}
