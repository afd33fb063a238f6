/** Behaves like a table's routes, so that the games' boards can play a puzzle. The host stores none of its moves. */
import { signal } from "@preact/signals";
import { problemOf, TEMPORARY } from "../../host/client";
import { fetchStep } from "../../host/puzzles";
import { TableApi } from "../../host/tables";
import type { MoveRequest, Position, Puzzle, PuzzleStep, View } from "../../host/types";

const LOOKS = [
  { animal: "fox", colour: "orange" },
  { animal: "owl", colour: "teal" },
] as const;

export class PuzzleTable extends TableApi {
  /** The player's own moves, each with what came of it. */
  readonly steps = signal<(PuzzleStep & { move: string })[]>([]);
  private version = 0;

  constructor(
    readonly name: string,
    readonly puzzle: Puzzle,
  ) {
    super(name, undefined);
  }

  get moves(): string[] {
    return this.steps.value.map(({ move }) => move);
  }

  get status(): PuzzleStep["status"] {
    return this.steps.value.at(-1)?.status ?? "playing";
  }

  /** Replays the moves of an unfinished puzzle. If the host refuses one, the puzzle starts again. */
  async resume(moves: string[]): Promise<void> {
    const step = async (move: string, index: number): Promise<PuzzleStep & { move: string }> => ({
      ...(await fetchStep(this.name, moves.slice(0, index + 1))),
      move,
    });
    try {
      this.steps.value = await Promise.all(moves.map(step));
    } catch (error) {
      if (TEMPORARY.includes(problemOf(error).reason)) throw error;
    }
  }

  /** Keeps only the first moves, and gives the view after them. */
  keep(count: number): View {
    this.version++;
    this.steps.value = this.steps.peek().slice(0, count);
    return this.viewAt();
  }

  override view(ply?: number): Promise<View> {
    return Promise.resolve(this.viewAt(ply));
  }

  override async change(_action: string, body: MoveRequest): Promise<View> {
    const { version, move } = body;
    const step = version === this.version && (await fetchStep(this.name, [...this.moves, move]));
    // The player may have started again meanwhile.
    if (step && version === this.version) {
      this.version++;
      this.steps.value = [...this.steps.peek(), { ...step, move }];
    }
    return this.viewAt();
  }

  private viewAt(ply?: number): View {
    const { name, puzzle, version } = this;
    const positions = this.steps.peek().flatMap(({ status, positions }): Position[] =>
      // Nobody is to move after a wrong move, although the game could go on.
      status === "wrong" || status === "stuck"
        ? positions.map((at) => ({ ...at, to_move: null, legal: [] }))
        : positions,
    );
    const position = [puzzle.position, ...positions].findLast(({ moves }) => moves.length === (ply ?? moves.length));
    const seat = { name: "", bot: null, open: false, stand_in: null };
    const looks = LOOKS.slice(0, puzzle.kind === "tower" ? 1 : 2);
    return {
      ...(position ?? puzzle.position),
      id: name,
      version,
      revision: version,
      code: "",
      host: false,
      bot_to_move: null,
      clock: null,
      hints: true,
      game_number: 1,
      seats: looks.map(() => seat),
      players: looks.map((look, person) => ({ ...look, person, help: false, wins: 0, wants_rematch: false })),
      you: [puzzle.position.to_move ?? 0],
      end: null,
      takeback: { possible: false, agreed: [], asked_by: null },
    };
  }
}
