/** Plays a bot's turn by hand. It gives the same commands as a pointer, and knows only what a player is shown. */
import { Vector3 } from "three";
import type { BotLevel } from "../../../host/types";
import type { Choice, SimulationEvent } from "./messages";
import { ALARMING, feelOf } from "./pull";
import type { Simulation } from "./simulation";
import { axisOf, sturdiness } from "./stack";
import { STEP } from "./world";

export interface Skill {
  /** How many blocks it tests before it settles for the loosest. */
  tests: number;
  /** The pointer's sideways tremor, and the error in laying, in block widths. */
  tremor: number;
  aim: number;
  /** Whether it lets go of a block that drags others along. */
  wary: boolean;
}

export const SKILLS = {
  random: { tests: 0, tremor: 0.7, aim: 0.3, wary: false },
  easy: { tests: 2, tremor: 0.6, aim: 0.2, wary: false },
  medium: { tests: 3, tremor: 0.45, aim: 0.12, wary: true },
  hard: { tests: 4, tremor: 0.3, aim: 0.06, wary: true },
  expert: { tests: 5, tremor: 0.1, aim: 0.015, wary: true },
} satisfies Record<BotLevel, Skill>;

const PULLING_SPEED = 2.5;
const MOST_GIVEN_UP = 3;

/** A script yields once for each step of the simulation, and is handed what happened in it. */
export type Script<Result = void> = Generator<void, Result, SimulationEvent[]>;

/** Numbers from 0 to 1 that a seed repeats. */
export function seeded(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), 2246822519);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  };
}

export class BotPlayer {
  constructor(
    private readonly simulation: Simulation,
    private readonly skill: Skill,
    private readonly random: () => number,
  ) {}

  /** A whole turn. `choices` come best first. */
  *turn(choices: Choice[]): Script {
    const { simulation } = this;
    yield* this.wait(0.3);
    const order = simulation.drawn
      ? choices.filter(({ id }) => id === simulation.id)
      : yield* this.loosestFirst(choices);
    for (const [tried, choice] of order.entries()) {
      const last = tried === Math.min(order.length - 1, MOST_GIVEN_UP);
      yield* this.pull(choice.id, this.skill.wary && !last);
      if (simulation.drawn) return yield* this.lay(choice.slots);
    }
  }

  *test(id: number): Script<number> {
    this.simulation.perform({ kind: "tap", id, sense: this.senseFor(id) });
    for (;;) {
      const felt = (yield).find((event) => event.kind === "felt");
      if (felt) return felt.force;
    }
  }

  /** Draws a block until it is clear. If `wary`, it lets go when others come along. */
  *pull(id: number, wary: boolean, speed = PULLING_SPEED): Script {
    const { simulation, skill } = this;
    const sense = this.senseFor(id);
    const [phase, pace] = [this.random() * 7, 4 + this.random() * 4];
    simulation.perform({ kind: "grip", id });
    for (let time = 0, along = 0; simulation.pull; time += STEP) {
      if (wary && !simulation.drawn && simulation.pull.disturbance.distance > ALARMING) {
        simulation.perform({ kind: "release" });
        return yield* this.wait(0.4);
      }
      along += speed * STEP;
      simulation.perform({
        kind: "pull",
        along: sense * along,
        aside: skill.tremor * Math.sin(phase + pace * time) * Math.min(time * 2, 1),
      });
      yield;
    }
  }

  *lay(slots: number[]): Script {
    const { simulation, skill } = this;
    while (simulation.phase === "carrying") yield;
    const error = (): number => (this.random() + this.random() - 1) * skill.aim * 2;
    // The middle first: a side block alone would weigh the top down on one side.
    const slot = slots.includes(1) ? 1 : this.lighterSide(slots);
    for (let tries = 0; simulation.phase === "hovering" && simulation.laying; tries++) {
      const { top } = simulation.laying;
      // Towards the foot of the tower, which counters a lean.
      const lean = top.local(new Vector3());
      const counter = (offset: number): number => Math.max(Math.min(offset * 0.5, 0.1), -0.1);
      const goal = top.point(
        counter(lean.along) + error() / (1 + tries),
        slot - 1 + counter(lean.across) + error() / (1 + tries),
        0,
      );
      const way = goal.sub(simulation.laying.spot).multiplyScalar(STEP / 0.5);
      for (let time = 0; time < 0.5 - STEP / 2; time += STEP) {
        simulation.perform({ kind: "steer", x: way.x, z: way.z });
        yield;
      }
      yield* this.wait(1.2 - 3 * skill.aim);
      simulation.perform({ kind: "lay" });
    }
  }

  *wait(seconds: number): Script {
    for (let time = 0; time < seconds; time += STEP) yield;
  }

  private lighterSide(slots: number[]): number {
    const lean = this.simulation.laying?.top.local(new Vector3()).across ?? 0;
    return (lean > 0 ? slots.at(-1) : slots[0]) ?? 0;
  }

  private *loosestFirst(choices: Choice[]): Script<Choice[]> {
    const forces = new Map<Choice, number>();
    for (const choice of choices.length > 1 ? choices.slice(0, this.skill.tests) : []) {
      const force = yield* this.test(choice.id);
      forces.set(choice, force);
      yield* this.wait(0.15);
      if (feelOf(force) === "loose") break;
    }
    const rank = (choice: Choice): number => Math.min(forces.get(choice) ?? 50, 100);
    return [...choices].sort((a, b) => rank(a) - rank(b));
  }

  /** The way in which the tower has more room to be dragged. */
  private senseFor(id: number): number {
    const { world, setup } = this.simulation;
    const axis = axisOf(world.body(id));
    const level = setup.levels.findIndex((row) => row.includes(id));
    const room = (sense: number): number => sturdiness(world, setup.levels, level, axis.clone().multiplyScalar(sense));
    return room(1) >= room(-1) ? 1 : -1;
  }
}
