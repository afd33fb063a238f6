/** The session of a puzzle. It adds taking back, hints and the solution. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { onDevice, problemOf, withRetry } from "../../host/client";
import { fetchSolution } from "../../host/puzzles";
import type { Problem, PuzzleSolution, View } from "../../host/types";
import { sleep } from "../../lib/sleep";
import { sound } from "../../lib/sound";
import { t } from "../../lib/texts";
import type { Game } from "../../table/game";
import { Session } from "../../table/session";
import { dayOf, today } from "./days";
import { findUnfinished, isEarly, noteShown, noteSolved, saveUnfinished, shown } from "./progress";
import type { PuzzleTable } from "./puzzleTable";

/** Time to see a move of the solution pointed out, before it is played. */
const SHOWING_MS = 900;

export class PuzzleSession extends Session {
  /** What the player was last told about the position on screen. `keep` offers to go back to that many moves. */
  readonly advice = signal<{ text: string; keep?: number } | null>(null);
  readonly searching = signal(false);
  /** Whether the solution is being played, or was played to the end. */
  readonly revealed = signal(false);
  /** The puzzle's status, as far as the board has animated it. */
  readonly status = computed(() => {
    const { status, steps } = this.table;
    const last = steps.value.at(-1)?.positions.at(-1);
    return last?.moves.length === this.shown.value.moves.length ? status : "playing";
  });

  /** Whether a hint or the solution can be asked for. */
  readonly canHelp = computed(
    () => this.current.value && !this.sending.value && !this.searching.value && this.status.value !== "solved",
  );

  /** A daily puzzle's day, if it was open on that day. It then counts for that day, also after midnight. */
  private day: string | undefined;
  private nudged = -1;
  /** Counts the events that stop a solution from being played. */
  private interruptions = 0;

  constructor(
    game: Game,
    readonly table: PuzzleTable,
  ) {
    super(game, table, table.keep(table.moves.length));
    this.day = findUnfinished(table.name)?.day;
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
        if (status !== "solved" || this.revealed.peek()) return;
        untracked(() => super.celebrate(this.table.puzzle.kind === "tower" ? "perfect" : "win", t("puzzle.solved")));
      }),
      effect(() => {
        const { name, status, moves } = this.table;
        if (dayOf(name) === today()) this.day = today();
        if (status === "solved") noteSolved(name, this.day ?? today());
        saveUnfinished(
          status === "solved" || this.revealed.value ? { name, moves: [] } : { name, moves, day: this.day },
        );
      }),
    ];
    return () => {
      this.interruptions++;
      for (const stop of stops) stop();
    };
  }

  override receive(view: View): void {
    batch(() => {
      if (view.version !== this.latest.peek().version) this.dropHint();
      super.receive(view);
    });
  }

  /** A board's own celebration is left out, because it would also cheer a solution that is only shown. */
  override celebrate(): void {}

  dropHint(): void {
    this.hinted.value = this.advice.value = null;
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
      if (count === 0) this.revealed.value = false;
      this.celebration.value = null;
      this.receive(this.table.keep(count));
    });
  }

  /** Tells part of the next move. When asked again, it tells the whole move. */
  async hint(): Promise<void> {
    const view = this.latest.peek();
    const solution = await this.search();
    const move = solution?.moves[0];
    if (!solution || !move) return;
    const count = this.table.moves.length - solution.keep;
    // The device knows one way to finish a tower, and does not look for others.
    const back = onDevice.peek() && this.table.puzzle.kind === "tower" ? "puzzle.hint.stored" : "puzzle.hint.back";
    if (count) return this.advise(t(back, { count }), solution.keep);
    if (this.nudged === view.version) this.pointOut(move);
    else this.advise(this.game.partialHint(view, move));
    this.nudged = view.version;
  }

  /** Plays the solution on the board, keeping those of the player's moves that were right. */
  async reveal(): Promise<void> {
    const solution = await this.search();
    if (!solution) return;
    if (solution.keep < this.table.moves.length) this.rewind(solution.keep);
    noteShown(this.table.name);
    this.revealed.value = true;
    const mine = ++this.interruptions;
    for (const move of solution.moves) {
      while (!this.current.peek() && mine === this.interruptions) await sleep(50);
      if (mine !== this.interruptions) return;
      this.pointOut(move);
      await sleep(SHOWING_MS);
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
    const { kind, goal } = this.table.puzzle;
    const { moves } = this.shown.value;
    if (status === "solved") {
      const { name } = this.table;
      if (this.revealed.value) return t("puzzle.shown");
      if (shown.value.includes(name)) return t("puzzle.solved.shown");
      if (isEarly({ name, day: today() })) return t("puzzle.solved.early");
      return t(kind === "tower" ? "puzzle.solved.tower" : "puzzle.solved.win");
    }
    if (this.game.isMiss?.(moves.at(-1) ?? "")) return t("puzzle.missed");
    return status === "stuck" ? t("puzzle.stuck") : t("puzzle.wrong", { count: goal - this.table.moves.length + 1 });
  }

  private pointOut(move: string): void {
    this.hinted.value = { move };
    this.advise(this.game.moveWords(this.latest.peek(), move));
  }

  private advise(text: string, keep?: number): void {
    this.advice.value = { text, keep };
    this.announce(text);
  }

  /** Fetches the solution. Returns undefined if the position has changed meanwhile. */
  private async search(): Promise<PuzzleSolution | undefined> {
    if (this.searching.peek()) return;
    const [{ version }, { name, moves }] = [this.latest.peek(), this.table];
    this.searching.value = true;
    try {
      const solution = await withRetry(
        () => fetchSolution(name, moves),
        (problem) => (this.retryReason.value = problem),
      );
      return version === this.latest.peek().version ? solution : undefined;
    } catch (error) {
      this.refuse(problemOf(error));
    } finally {
      this.searching.value = false;
      this.retryReason.value = null;
    }
  }
}
