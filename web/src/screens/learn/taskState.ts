/** A learner's work on one task. The 3D scene, the drawing and the buttons all drive it. */
import { batch, computed, signal } from "@preact/signals";
import { colourOf } from "../../games/angles/drawing";
import {
  BEARINGS,
  CARDS,
  pieceOf,
  pointOf,
  towerOf,
  turned,
  type Bearing,
  type Piece,
  type Point,
  type Quarter,
} from "../../games/angles/geometry";
import { fetchTask, judge } from "../../host/lessons";
import { problemOf } from "../../host/client";
import type { Judgement, Lesson, Task } from "../../host/types";
import { sound } from "../../lib/sound";
import type { Attempt } from "./lessons";
import { HELP, type Step } from "./progress";
import { lowered } from "./shapes";

const MOST_BLOCKS = 8;
const FRESH = "EN";
const COLOURS = ["#4f93d2", "#5aab62", "#a280cc", "#43b5ae", "#ee8a4a"];
const NEWEST = "#f2b632";

export interface Painted extends Piece {
  colour: string;
  striped?: boolean;
}

/** The block that the task is about. Without a cell it is in the air. */
export interface Held {
  card: string;
  cell: string | null;
}

export function painted(tower: readonly Piece[]): Painted[] {
  return tower.map((piece, index) => ({ ...piece, colour: COLOURS[index % COLOURS.length] ?? NEWEST }));
}

export class TaskState {
  readonly facing = signal<Bearing>("N");
  readonly held = signal<Held>({ card: FRESH, cell: null });
  /** The blocks besides the held one. */
  readonly tower = signal<Piece[]>([]);
  /** The direction pointed at, or the two that are named. */
  readonly named = signal<[long?: string, short?: string]>([]);
  /** The wrong answers so far. */
  readonly tried = signal<string[]>([]);
  readonly last = signal<(Judgement & { answer: string }) | null>(null);
  readonly busy = signal(false);
  readonly colour: string;

  /** The answer as it stands, if it is one. */
  readonly answer = computed((): string | null => {
    const { kind } = this.task;
    const { card, cell } = this.held.value;
    if (kind === "turn") return card;
    if (kind === "point") return this.named.value[0] ?? null;
    if (kind === "name") return CARDS.find((each) => each === this.named.value.join("")) ?? null;
    const pieces = [...(kind === "build" ? this.tower.value : []), ...(cell ? [{ card, cell }] : [])];
    return pieces.map((piece) => `${piece.card}@${piece.cell}`).join(" ") || null;
  });
  readonly solved = computed(() => this.last.value?.mistake === null);
  readonly open = computed(() => !this.solved.value && !this.busy.value);
  /** Whether there is a new answer to check. A block that was never turned is not one. */
  readonly ready = computed(
    () => this.open.value && ![null, this.last.value?.answer ?? this.task.start].includes(this.answer.value),
  );
  readonly help = computed(() => {
    const wrong = this.solved.value ? 0 : this.tried.value.length;
    return wrong >= HELP.solution ? "solution" : wrong >= HELP.hint ? "hint" : null;
  });
  /** The directions whose words are shown. Help brings the whole compass back. */
  readonly labels = computed(() => {
    const { compass, lesson, solution, kind } = this.task;
    const upright = lesson === "updown" || (lesson === "camera" && /[UD]/.test(solution));
    const bearings = this.help.value || (kind === "point" && this.solved.value) ? BEARINGS.join("") : compass;
    return bearings + (upright && bearings ? "UD" : "");
  });
  /** The cards of the blocks that fall, while the tower is still the one judged. */
  readonly tipping = computed(() => (this.last.value?.answer === this.answer.value ? this.last.value.tipping : []));
  readonly blocks = computed(() =>
    painted(this.tower.value).map((block) => ({ ...block, striped: this.tipping.value.includes(block.card) })),
  );

  constructor(
    readonly task: Task,
    readonly step: Step,
  ) {
    const { kind, card, start, blocks, facing } = task;
    this.colour = card && kind !== "stand" ? colourOf(card) : NEWEST;
    this.facing.value = facing;
    this.tried.value = step.tried.map(({ answer }) => answer);
    this.held.value = kind === "name" ? pieceOf(blocks[0] ?? "") : { card: start ?? card ?? FRESH, cell: null };
    if (kind === "stand") this.tower.value = blocks.map(pieceOf);
  }

  /** Fetches the task, and puts it as the learner's last answer left it. */
  static async open(lesson: Lesson, step: Step): Promise<TaskState> {
    const { switches } = step;
    const work = new TaskState(await fetchTask(lesson, step, switches, step.after), step);
    const answer = step.tried.at(-1)?.answer;
    if (answer === undefined) return work;
    try {
      const verdict = await judge(work.task, switches, answer);
      if (verdict.mistake) work.last.value = { ...verdict, answer };
      work.put(answer);
    } catch (error) {
      // An older Teeter may have stored it under other switches, for which the seed gave another task.
      if (!["bad-setup", "bad-request"].includes(problemOf(error).reason)) throw error;
    }
    return work;
  }

  get turnable(): boolean {
    return this.task.kind === "turn" || this.task.kind === "build";
  }

  get canAdd(): boolean {
    return this.open.value && this.held.value.cell !== null && this.tower.value.length + 1 < MOST_BLOCKS;
  }

  put(answer: string): void {
    if (!this.open.value) return;
    const { kind } = this.task;
    batch(() => {
      if (kind === "point" || kind === "name") this.named.value = [answer[0], answer[1]];
      else if (kind === "turn") this.held.value = { card: answer, cell: null };
      else this.held.value = towerOf(answer).at(-1) ?? this.held.value;
      if (kind === "build") this.tower.value = towerOf(answer).slice(0, -1);
    });
  }

  rotate(quarter: Quarter): void {
    if (!this.open.value || !this.turnable) return;
    const { card, cell } = this.held.value;
    const next = turned(card, quarter);
    this.held.value = (cell && lowered(this.tower.value, next, pointOf(cell))) || { card: next, cell: null };
    sound.tick();
  }

  /** Lowers the held block with its corner over a square. */
  lower(square: Point): void {
    if (!this.open.value || this.task.kind !== "build") return;
    const piece = lowered(this.tower.value, this.held.value.card, square);
    if (!piece || piece.cell === this.held.value.cell) return;
    this.held.value = piece;
    sound.knock(0.6);
  }

  /** Leaves the held block where it is, and takes a new one. */
  add(): void {
    const { card, cell } = this.held.value;
    if (!cell || !this.canAdd) return;
    batch(() => {
      this.tower.value = [...this.tower.value, { card, cell }];
      this.held.value = { card: FRESH, cell: null };
    });
  }

  /** Lifts the held block, or puts a lifted one away and takes hold of the one before. */
  takeBack(): void {
    if (!this.open.value) return;
    const { card, cell } = this.held.value;
    batch(() => {
      this.held.value = (!cell && this.tower.value.at(-1)) || { card, cell: null };
      if (!cell) this.tower.value = this.tower.value.slice(0, -1);
    });
  }

  /** Asks the host to judge the answer, if there is a new one. */
  async check(): Promise<Attempt | undefined> {
    const answer = this.answer.value;
    if (answer === null || !this.ready.value) return;
    this.busy.value = true;
    const [{ switches }, at] = [this.step, Math.floor(Date.now() / 1000)];
    const verdict = await judge(this.task, switches, answer).finally(() => (this.busy.value = false));
    const { lesson, level, seed, orientation } = this.task;
    const { mistake } = verdict;
    const place = { run: this.step.run, number: this.step.number, try: this.tried.value.length };
    batch(() => {
      this.last.value = { ...verdict, answer };
      if (mistake) this.tried.value = [...this.tried.value, answer];
    });
    if (mistake) sound.knock();
    else sound.notice();
    return { lesson, ...place, level, seed, answer, mistake, orientation, at, switches };
  }
}
