/** Runs the simulation whenever the turn is this browser's to play, for a person or for a bot, and stores the result. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { problemOf, TEMPORARY } from "../../../host/client";
import type { Colour, Lease, Problem, StackoView } from "../../../host/types";
import { randomId } from "../../../lib/random";
import { movesHere } from "../../../table/seating";
import type { Session } from "../../../table/session";
import { physicsWorker } from "../physics/client";
import { toSharedTime } from "../physics/clock";
import type { Command, FromWorker, SimulationState, StorableEvent, ToWorker } from "../physics/messages";
import { choicesOf, movesOf, placeOfId, setupOf } from "../physics/setup";
import { packed } from "./stream";
import { WriteQueue } from "./writeQueue";

const LEASE_MS = 2500;
/** Identifies this tab when it asks for the lease on a bot's turn. */
const RUNNER = randomId();

interface Running {
  number: number;
  view: StackoView;
  /** The moves that it may end in. */
  moves: string[];
  byBot: boolean;
  helped: boolean;
  writes: WriteQueue;
}

function hasHelp({ players, to_move, bot_to_move }: StackoView): boolean {
  return to_move !== null && !bot_to_move && Boolean(players[to_move]?.help);
}

export class HandsTurn {
  readonly running = signal<Running | null>(null);
  readonly report = signal<SimulationState | null>(null);
  readonly phase = computed(() => this.report.value?.phase);
  readonly drawn = computed(() => this.report.value?.drawn ?? false);
  readonly colour = signal<Colour | null>(null);
  readonly trouble = signal<"slow" | "broken" | "old" | null>(null);
  /** The last move that was simulated here. It needs no animation. */
  sent: { ply: number; move: string } | undefined;
  onEvent: ((news: StorableEvent) => void) | undefined;

  /** Whether the screen shows the turn that is being simulated, and not an earlier move. */
  readonly inView = computed(() => {
    const { shown, review } = this.session;
    return review.value === null && this.running.value?.view.moves.length === shown.value.moves.length;
  });
  /** Whether a person at this device has the hand. */
  readonly mine = computed(() => this.inView.value && !this.running.value?.byBot && this.phase.value !== undefined);
  readonly needsColour = computed(() => {
    const [running, id] = [this.running.value, this.report.value?.id ?? null];
    if (!running || running.byBot || id === null || this.colour.value || !this.drawn.value) return false;
    return running.moves.some((move) => move.startsWith(`${placeOfId(running.view.board, id)}-`) && move.includes("="));
  });
  /** Whether a person at this device has the helping hand. */
  readonly helped = computed(() => this.mine.value && Boolean(this.running.value?.helped));
  /** The id of the block that the helping hand has let go of because it is tight. Pulling it again goes on. */
  readonly tight = computed(() => (this.mine.value ? (this.report.value?.tight ?? null) : null));
  /** Whether a tap on the stage lays the hovering block. */
  readonly tapLays = computed(() => this.helped.value && this.phase.value === "hovering" && !this.needsColour.value);

  private worker: Worker | undefined;
  private runs = 0;
  private asking = false;

  constructor(readonly session: Session<StackoView>) {}

  /** Follows the game until the returned function is called. */
  connect(): () => void {
    const worker = (this.worker = physicsWorker());
    if (!worker) {
      this.trouble.value = "old";
      return () => undefined;
    }
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.handle(data);
    worker.onerror = () => (this.trouble.value = "broken");
    const timer = setInterval(() => void this.askForLease(), LEASE_MS);
    const stop = effect(() => this.follow());
    return () => {
      stop();
      clearInterval(timer);
      worker.terminate();
      this.worker = undefined;
    };
  }

  /** `time` is the pointer event's. */
  command(command: Command, time = performance.now()): void {
    if (!this.mine.peek() || (command.kind === "lay" && this.needsColour.peek())) return;
    this.post({ kind: "command", command, at: toSharedTime(time) });
  }

  /** Speeds up the rest of a bot's turn, if it is simulated here. */
  hurry(): void {
    if (this.running.peek()?.byBot) this.post({ kind: "hurry" });
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private follow(): void {
    const { session } = this;
    const [running, latest] = [this.running.value, session.latest.value];
    if (running) {
      const { writes, view } = running;
      const overtaken = latest.version !== writes.version || latest.moves.length !== view.moves.length;
      const handChanged = running.byBot !== Boolean(latest.bot_to_move) || running.helped !== hasHelp(latest);
      if (!writes.pending.value && (overtaken || handChanged || writes.closed)) untracked(() => this.stop());
    } else if (session.current.value && latest.to_move !== null) {
      untracked(() => (movesHere(latest) ? this.start(latest) : void this.askForLease()));
    }
  }

  /** Takes a bot's turn if no other browser has it, or keeps it. */
  private async askForLease(): Promise<void> {
    const { session } = this;
    const view = session.latest.peek();
    const wanted = this.running.peek()?.byBot ?? session.current.peek();
    if (this.asking || !wanted || !session.api.token || !view.bot_to_move) return;
    this.asking = true;
    try {
      const lease = await session.api.lease(RUNNER);
      this.noteLeaseProblem(null);
      const unchanged = session.current.peek() && lease.version === session.latest.peek().version;
      if (unchanged && !this.running.peek()) this.start(session.latest.peek(), lease);
    } catch (error) {
      const problem = problemOf(error);
      this.noteLeaseProblem(TEMPORARY.includes(problem.reason) ? problem : null);
      if (problem.reason === "leased" && this.running.peek()?.byBot) this.stop();
    } finally {
      this.asking = false;
    }
  }

  /** Says why a bot on the device cannot begin its turn. A lost server is reported by the table's connection. */
  private noteLeaseProblem(problem: Problem | null): void {
    if (this.session.onDevice && !this.running.peek()) this.session.retryReason.value = problem;
  }

  private start(view: StackoView, lease?: Lease): void {
    const writes = new WriteQueue(this.session, view.version, lease && RUNNER, (problem) => {
      if (!lease) this.session.refuse(problem);
    });
    const moves = lease?.moves ?? view.legal;
    const bot = lease && { level: lease.level, choices: choicesOf(view.board, moves), seed: Math.random() * 2 ** 32 };
    const helped = hasHelp(view);
    this.running.value = { number: ++this.runs, view, moves, byBot: Boolean(lease), helped, writes };
    this.post({ kind: "start", run: this.runs, setup: setupOf(view.board, view.legal, helped), bot });
  }

  private stop(): void {
    this.post({ kind: "stop" });
    batch(() => (this.running.value = this.report.value = this.colour.value = null));
  }

  private handle({ run, report, news, slow }: FromWorker): void {
    const running = this.running.peek();
    if (running?.number !== run) return;
    this.report.value = report;
    this.session.live.stream(running.view.moves.length, packed(report, this.session.latest.peek().board));
    if (slow) this.trouble.value ??= "slow";
    for (const item of news) {
      this.store(running, item);
      this.onEvent?.(item);
    }
  }

  private store({ view, moves, writes }: Running, news: StorableEvent): void {
    const place = placeOfId(view.board, news.id);
    if (news.kind === "rested") writes.write("touch", { place, poses: news.poses });
    else if (news.kind === "drawn") writes.write("touch", { place, drawn: true });
    else if (news.kind === "toppled") writes.write("touch", { place, toppled: true, poses: news.poses });
    else if (news.kind === "laid" || news.kind === "fallen") {
      const fitting = movesOf(view.board, moves, news.id, news.kind === "laid" ? news.slot : null);
      const move = fitting.find((each) => each.endsWith(`=${this.colour.peek()}`)) ?? fitting[0] ?? "";
      this.sent = { ply: view.moves.length + 1, move };
      writes.write("moves", { move, motion: news.motion });
    }
  }
}
