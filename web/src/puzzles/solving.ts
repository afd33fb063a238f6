/** One go at a puzzle: the board's session, with taking back, hints and the solution. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { cardWords } from "../angles/words";
import { persist, problemOf } from "../api/client";
import type { Problem, View } from "../api/types";
import { pause } from "../app/pause";
import { sound } from "../app/sound";
import { t } from "../app/texts";
import { moveWords } from "../coach/words";
import { placeOf } from "../stacko/layout";
import { Session } from "../table/session";
import { fetchSolution, type Solution } from "./api";
import { today } from "./days";
import type { Line } from "./line";
import { noteGo, noteSolved } from "./progress";

/** Time to see a move of the solution pointed out, before it is played. */
const SHOWING_MS = 900;

/** A first hint gives only part of the move away. */
function nudge(view: View, move: string): string {
  return view.game === "angles"
    ? t("puzzle.hint.card", { card: cardWords(move.slice(0, 2), view.options.reading) })
    : t("puzzle.hint.level", { level: placeOf(move).level });
}

export class Solving extends Session {
  /** What the player was last told about the position on screen. `keep` offers to go back to that many moves. */
  readonly advice = signal<{ text: string; keep?: number } | null>(null);
  readonly searching = signal(false);
  /** Whether the solution is being played, or was played to the end. */
  readonly revealed = signal(false);
  /** How the go stands, as far as the board has acted it out. */
  readonly status = computed(() => {
    const { status, steps } = this.line;
    const last = steps.value.at(-1)?.positions.at(-1);
    return last?.moves.length === this.shown.value.moves.length ? status : "playing";
  });

  private readonly day = today();
  private nudged = -1;
  /** Rises with whatever ends the showing of a solution. */
  private interruptions = 0;

  constructor(readonly line: Line) {
    super(line, line.keep(line.moves.length));
  }

  override name(seat: number): string {
    return t(this.latest.value.you.includes(seat) ? "puzzle.player" : "puzzle.defender");
  }

  /** Says how each move turned out, until the returned function is called. */
  override connect(): () => void {
    const stops = [
      effect(() => void (this.verdict.value = this.verdictWords())),
      effect(() => {
        const status = this.status.value;
        if (status === "wrong" || status === "stuck") untracked(() => sound.refuse());
      }),
      effect(() => {
        if (this.line.status === "solved" && !this.revealed.peek()) noteSolved(this.line.name, this.day);
      }),
      effect(() => {
        const { name, status, moves } = this.line;
        noteGo(name, status === "solved" || this.revealed.value ? [] : moves);
      }),
    ];
    return () => {
      this.interruptions++;
      for (const stop of stops) stop();
    };
  }

  override receive(view: View): void {
    batch(() => {
      if (view.version !== this.latest.peek().version) this.hinted.value = this.advice.value = null;
      super.receive(view);
    });
  }

  /** Unlike a table's move, one that is still on its way is not sent again after a reload. */
  override play(move: string): Promise<Problem | null> {
    this.interruptions++;
    return this.submit(move);
  }

  /** Goes back to just after the player's first `count` moves. */
  rewind(count: number): void {
    this.interruptions++;
    batch(() => {
      // A go that is begun again is the player's own.
      if (count === 0) this.revealed.value = false;
      this.receive(this.line.keep(count));
    });
  }

  /** First part of the next move, and when asked again all of it. */
  async hint(): Promise<void> {
    const view = this.latest.peek();
    const solution = await this.search();
    const move = solution?.moves[0];
    if (!solution || !move) return;
    const count = this.line.moves.length - solution.keep;
    if (count) return this.advise(t("puzzle.hint.back", { count }), solution.keep);
    if (this.nudged === view.version) this.pointOut(move);
    else this.advise(nudge(view, move));
    this.nudged = view.version;
  }

  /** Plays the solution on the board, keeping those of the player's moves that were right. */
  async reveal(): Promise<void> {
    const solution = await this.search();
    if (!solution) return;
    if (solution.keep < this.line.moves.length) this.rewind(solution.keep);
    this.revealed.value = true;
    const mine = ++this.interruptions;
    for (const move of solution.moves) {
      while (!this.current.peek() && mine === this.interruptions) await pause(50);
      if (mine !== this.interruptions) return;
      this.pointOut(move);
      await pause(SHOWING_MS);
      if (mine !== this.interruptions) return;
      const problem = await this.submit(move);
      if (problem) return this.refuse(problem);
    }
  }

  private submit(move: string): Promise<Problem | null> {
    return this.send("moves", { version: this.shown.peek().version, move });
  }

  private verdictWords(): string | null {
    const status = this.status.value;
    if (status === "playing") return null;
    const { kind, goal } = this.line.puzzle;
    const { game, moves } = this.shown.value;
    if (status === "solved") {
      return t(this.revealed.value ? "puzzle.shown" : kind === "tower" ? "puzzle.solved.tower" : "puzzle.solved.win");
    }
    if (game === "angles" && moves.at(-1)?.includes("=")) return t("puzzle.missed");
    return status === "stuck" ? t("puzzle.stuck") : t("puzzle.wrong", { count: goal - this.line.moves.length + 1 });
  }

  private pointOut(move: string): void {
    this.hinted.value = { move };
    this.advise(moveWords(this.latest.peek(), move));
  }

  private advise(text: string, keep?: number): void {
    this.advice.value = { text, keep };
    this.announce(text);
  }

  /** Nothing, if the position has changed meanwhile. */
  private async search(): Promise<Solution | undefined> {
    if (this.searching.peek()) return;
    const [{ version }, { name, moves }] = [this.latest.peek(), this.line];
    this.searching.value = true;
    try {
      const solution = await persist(
        () => fetchSolution(name, moves),
        (problem) => (this.trouble.value = problem),
      );
      return version === this.latest.peek().version ? solution : undefined;
    } catch (error) {
      this.refuse(problemOf(error));
    } finally {
      this.searching.value = false;
      this.trouble.value = null;
    }
  }
}
