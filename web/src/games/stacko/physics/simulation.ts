/** One turn by hand, from the first touch until the block is laid or the tower is down. */
import { Vector3 } from "three";
import { BLOCK, homeOf, SLOTS, type Pose } from "../layout";
import { HelpedPull } from "./helpedPull";
import { Laying } from "./laying";
import type { Command, Phase, Setup, SimulationEvent, SimulationState } from "./messages";
import { feelOf, Pull, Test, THIRD } from "./pull";
import { Shove, SHOVED_LEVELS } from "./shove";
import { axisOf, idsOf, stacked } from "./stack";
import { FRICTION, STEP, TowerWorld } from "./world";

/** The tower is at rest once no block has passed `speed` for `seconds`, or after `patience` seconds in any case. */
const REST = { speed: 0.03, seconds: 0.3, patience: 5 };
/** A block has fallen when it has sunk by this much, or come to rest at a slant of this sine. */
const FALLEN = { sunk: 0.55 * BLOCK.height, slant: 0.17 };
const FALL_SECONDS = 7;
const SHOVE_AFTER_SECONDS = 0.6;
const SETTLING_SECONDS = 1;
const DOZE_SECONDS = 1.5;
/** For this long after a warning, the block cannot be gripped. A swipe that soon was not an answer to the warning. */
const WARNING_SECONDS = 0.7;

export class Simulation {
  readonly world: TowerWorld;
  phase: Phase = "free";
  /** The block last touched. */
  id: number | null;
  drawn: boolean;
  pull: Pull | undefined;
  laying: Laying | undefined;
  private shove: Shove | undefined;
  private test: Test | undefined;
  private readonly heights: number[];
  private events: SimulationEvent[] = [];
  private slot = 0;
  private seconds = { inPhase: 0, calm: 0 };
  private unsettled = false;
  private told = false;
  /** The block that the helping hand has warned of, and whether the player has touched nothing since. */
  private warning: { id: number; showing: boolean } | undefined;

  constructor(readonly setup: Setup) {
    this.world = new TowerWorld(setup.poses ?? stacked(setup.levels, setup.thickness), setup.thickness);
    // Straight from the tray, the blocks have yet to come down onto their uneven neighbours.
    if (!setup.poses) for (let time = 0; time < SETTLING_SECONDS; time += STEP) this.world.step();
    this.heights = this.world.bodies.map((body) => body.position.y);
    this.id = setup.toppled ?? setup.drawn;
    this.drawn = setup.drawn !== null;
    if (setup.toppled !== null) this.phase = "falling";
  }

  /** Whether the simulation can pause. Pausing keeps blocks from creeping while players think. */
  get asleep(): boolean {
    const { phase } = this;
    if (phase === "pulling" || phase === "hovering") return this.seconds.calm > DOZE_SECONDS;
    return phase === "laid" || phase === "fallen" || (phase === "free" && !this.unsettled && !this.holdingBack);
  }

  private get holdingBack(): boolean {
    return Boolean(this.warning?.showing) && this.seconds.inPhase < WARNING_SECONDS;
  }

  poses(): Pose[] {
    return this.world.bodies.map(({ position, rotation }) => [...position.toArray(), ...rotation.toArray()]);
  }

  report(): SimulationState {
    const { phase, id, drawn } = this;
    const force = this.pull?.hand.force.length() ?? 0;
    const marks = phase === "hovering" ? this.laying?.marks() : undefined;
    return {
      frame: this.world.frame(),
      phase,
      id,
      drawn,
      tight: phase === "free" && this.warning?.showing ? this.warning.id : null,
      strain: force / (force + 0.9),
      slots: [],
      landing: null,
      ...marks,
    };
  }

  /** What has happened since this was last asked. */
  news(): SimulationEvent[] {
    return this.events.splice(0);
  }

  perform(command: Command): void {
    const { phase, pull, laying } = this;
    if (phase === "pulling" || phase === "hovering") this.seconds.calm = 0;
    if (command.kind === "tap" || command.kind === "grip") this.touch(command);
    else if (command.kind === "pull") pull?.aim(command.along, command.aside);
    else if (command.kind === "release" && phase === "pulling") {
      if (pull instanceof HelpedPull && !command.cancelled) pull.released = true;
      else this.letGo();
    } else if (command.kind === "steer" && phase === "hovering") laying?.steer(command.x, command.z);
    else if (command.kind === "lay" && phase === "hovering" && laying?.aimDown(command.at)) this.enter("lowering");
  }

  step(): void {
    this.act();
    this.world.step();
    this.seconds.inPhase += STEP;
    const limit = this.phase === "falling" ? 0.5 : REST.speed;
    this.seconds.calm = this.world.unrest() < limit ? this.seconds.calm + STEP : 0;
    if (this.phase !== "falling" && this.phase !== "fallen" && this.hasToppled()) this.enter("falling", "toppled");
  }

  /** The centre of a block's slot, which moves with the level under it. */
  homeOf(id: number): Vector3 {
    const { levels } = this.setup;
    const index = levels.findIndex((row) => row.includes(id));
    const home = new Vector3().fromArray(
      homeOf({ level: index + 1, slot: SLOTS[levels[index]?.indexOf(id) ?? 1] ?? "b" }),
    );
    const [row, under] = [levels[index - 1] ?? [], idsOf(levels[index - 1])];
    for (const other of under) {
      const square = homeOf({ level: index, slot: SLOTS[row.indexOf(other)] ?? "b" });
      // Only a block's sideways shift moves the level: along its length it may merely have been nudged.
      const across = index % 2 ? "z" : "x";
      home[across] += (this.world.body(other).position[across] - square[index % 2 ? 2 : 0]) / under.length;
    }
    return home;
  }

  private letGo(): void {
    const { pull } = this;
    // A drawn block is never dropped: the hand keeps it until the pointer comes back.
    if (this.drawn && pull && (Math.abs(pull.out.along) > 0.5 || pull.drawn)) pull.pause();
    else this.enter("free");
  }

  private touch(command: Extract<Command, { id: number }>): void {
    const { id } = command;
    if (this.drawn && id !== this.id) return;
    if (command.kind === "grip" && this.pull instanceof HelpedPull && this.pull.released) this.letGo();
    if (!["free", "testing"].includes(this.phase) || (this.holdingBack && id === this.id)) return;
    this.warning = this.warning?.id === id ? { id, showing: false } : undefined;
    const body = this.world.body(id);
    this.enter(command.kind === "tap" ? "testing" : "pulling");
    this.id = id;
    if (command.kind === "tap") {
      // A block that already stands well out that way is tapped back instead.
      const out = body.position.clone().sub(this.homeOf(id)).dot(axisOf(body)) * command.sense;
      this.test = new Test(this.world, body, out > THIRD / 2 ? -command.sense : command.sense, 0.16);
    } else {
      const { helped, takeable } = this.setup;
      this.pull = new (helped ? HelpedPull : Pull)(this.world, body, () => this.homeOf(id), !takeable.includes(id));
    }
  }

  private act(): void {
    const { phase, test, pull, laying, seconds, id } = this;
    const resting = seconds.calm >= REST.seconds || seconds.inPhase > REST.patience;
    if (phase === "free" && resting && this.unsettled) {
      this.unsettled = false;
      if (id !== null) this.events.push({ kind: "rested", id });
    }
    if (id === null) return;
    if (test) {
      const force = test.step();
      if (force === undefined) return;
      this.events.push({ kind: "felt", id, feel: feelOf(force), force });
      this.enter("free");
    } else if (pull) this.keepPulling(pull, id);
    else if (phase === "carrying" && laying?.carry()) this.enter("hovering");
    else if (phase === "hovering") laying?.hover();
    else if (phase === "lowering") {
      const slot = laying?.lower();
      if (!laying || slot === undefined) return;
      this.slot = slot;
      this.heights[id] = laying.top.centre.y + BLOCK.height / 2;
      this.enter("settling");
    } else if (phase === "settling" && resting) {
      this.enter("laid");
      this.events.push({ kind: "laid", id, slot: this.slot });
    } else if (phase === "falling") this.keepFalling();
  }

  private keepPulling(pull: Pull, id: number): void {
    pull.step();
    if (pull.barred && !this.told) this.events.push({ kind: "barred", id });
    this.told ||= pull.barred;
    if (pull.drawn && !this.drawn) this.events.push({ kind: "drawn", id });
    this.drawn ||= pull.drawn;
    if (this.drawn && pull.clear) {
      this.laying = new Laying(this.world, this.setup.levels, pull.hand, this.setup.helped);
      this.enter("carrying");
    } else if (pull instanceof HelpedPull) this.keepHelping(pull, id);
  }

  /** A drawn block must be taken, so a warning of it would come too late. */
  private keepHelping(pull: HelpedPull, id: number): void {
    const committed = this.drawn || this.warning !== undefined;
    if (committed) pull.loosen();
    if (!committed && pull.tight) {
      this.warning = { id, showing: true };
      this.events.push({ kind: "tight", id });
      this.enter("free");
    } else if (pull.finished) this.letGo();
  }

  private keepFalling(): void {
    const { calm, inPhase } = this.seconds;
    if (inPhase < SHOVE_AFTER_SECONDS) return;
    if (!this.shove) {
      // Only what is still up there is shoved, the way that it leans.
      const foot = Math.max(this.setup.levels.length - SHOVED_LEVELS, 2) * BLOCK.height;
      const upper = this.world.bodies.filter((body) => body.position.y > foot);
      const lean = upper.reduce((sum, body) => sum.add(body.position), new Vector3(1e-6, 0, 0));
      this.shove = new Shove(upper, lean.setY(0).normalize());
    }
    this.shove.step();
    if ((this.shove.done && calm > REST.seconds) || inPhase > FALL_SECONDS) this.enter("fallen", "fallen");
  }

  private enter(phase: Phase, news?: "toppled" | "fallen"): void {
    this.phase = phase;
    if (this.id !== null && (this.pull || this.test)) this.world.body(this.id).resurface(FRICTION);
    this.pull = this.test = undefined;
    this.seconds = { inPhase: 0, calm: 0 };
    this.unsettled = true;
    this.told = false;
    if (news) this.events.push({ kind: news, id: this.id ?? this.setup.takeable[0] ?? 0 });
    if (phase === "falling") this.laying?.hand.body.rigid.collider(0).setSensor(false);
  }

  private hasToppled(): boolean {
    const held = ["free", "settling"].includes(this.phase) ? null : this.id;
    const { calm, inPhase } = this.seconds;
    const resting = this.phase !== "pulling" && (calm > REST.seconds / 2 || inPhase > REST.patience - 1);
    return this.world.bodies.some(
      (body, id) =>
        id !== held &&
        ((this.heights[id] ?? 0) - body.position.y > FALLEN.sunk || (resting && body.tilt > FALLEN.slant)),
    );
  }
}
