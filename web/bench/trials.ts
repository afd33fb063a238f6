/** The physics benchmark's trials. Each plays the shipped `Run` with the commands that a pointer would give. */
import { Vector3 } from "three";
import { BotPlayer, seeded, SKILLS, type Script } from "../src/games/stacko/physics/botPlayer";
import type { Setup, StorableEvent } from "../src/games/stacko/physics/messages";
import { MM } from "../src/games/stacko/physics/motion";
import { feelOf } from "../src/games/stacko/physics/pull";
import { Run } from "../src/games/stacko/physics/run";
import { choicesOf, movesOf, setupOf } from "../src/games/stacko/physics/setup";
import { idsOf, stacked } from "../src/games/stacko/physics/stack";
import { STEP, STEPS_PER_SECOND, TowerWorld } from "../src/games/stacko/physics/world";
import type { BotLevel, StackoBoard } from "../src/host/types";
import { HastyPointer } from "./hastyPointer";

export interface Trial {
  board: StackoBoard;
  legal: string[];
  /** The moves whose blocks the trial may use. */
  moves: string[];
  level: BotLevel;
  seed: number;
  helped: boolean;
}

const LONGEST_SECONDS = 120;
const REST = { settling: 5, seconds: 60, window: 5 };

function standing({ simulation }: Run): boolean {
  return simulation.phase !== "falling" && simulation.phase !== "fallen";
}

/** Steps until the run is asleep, or `enough`. Gives its news, and the time simulated and spent on pulling. */
function finish(run: Run, enough = () => false): { news: StorableEvent[]; pulled: number; elapsed: number } {
  const result = { news: [] as StorableEvent[], pulled: 0, elapsed: 0 };
  while (!run.asleep && !enough()) {
    if (run.seconds > LONGEST_SECONDS) throw new Error(`stuck while ${run.simulation.phase}`);
    const [pulling, start] = [run.simulation.phase === "pulling", performance.now()];
    run.step();
    result.news.push(...run.news());
    if (!pulling) continue;
    result.pulled += STEP;
    result.elapsed += (performance.now() - start) / 1000;
  }
  return result;
}

/** Plays `script` with the steadiest hand, and tells whether the tower still stands and a block was laid. */
function scripted(trial: Trial, script: (player: BotPlayer, run: Run, ids: number[]) => Script): object {
  const run = new Run(setupOf(trial.board, trial.legal, trial.helped));
  const ids = choicesOf(trial.board, trial.moves).map(({ id }) => id);
  run.script = script(new BotPlayer(run.simulation, SKILLS.expert, seeded(trial.seed)), run, ids);
  finish(run, () => !standing(run));
  run.simulation.world.free();
  return { stands: standing(run), laid: run.simulation.phase === "laid" };
}

function topOf({ levels }: Setup): number[] {
  return idsOf(levels.at(-1));
}

export const TRIALS = {
  /** A bot's whole turn. */
  turn({ board, legal, moves, level, seed }: Trial): object {
    const run = new Run(setupOf(board, legal), { level, choices: choicesOf(board, moves), seed });
    const { news, ...time } = finish(run);
    run.simulation.world.free();
    const end = news.find(({ motion }) => motion);
    if (!end) throw new Error("the bot gave up");
    return {
      move: movesOf(board, moves, end.id, end.kind === "laid" ? end.slot : null)[0],
      motion: end.motion,
      ...time,
    };
  },

  /** The hasty pointer's whole turn, on the first block. It gives no move if the tower falls. */
  hasty({ board, legal, moves, seed, helped }: Trial): object {
    const run = new Run(setupOf(board, legal, helped));
    new HastyPointer(run, board, seeded(seed)).turn(choicesOf(board, moves)[0]?.id ?? 0);
    run.simulation.world.free();
    const news = run.news();
    const warned = news.some(({ kind }) => kind === "tight");
    const end = news.find((event) => event.kind === "laid");
    return { warned, move: end ? movesOf(board, legal, end.id, end.slot)[0] : null, motion: end?.motion };
  },

  /** A minute untouched. The drift is between a top block's mean places in the first five seconds and the last five. */
  rest({ board }: Trial): object {
    const setup = setupOf(board, []);
    const world = new TowerWorld(stacked(setup.levels, setup.thickness), setup.thickness);
    const tops = topOf(setup).map((id) => ({
      body: world.body(id),
      shift: new Vector3(),
      start: world.body(id).position.y,
    }));
    const [steps, window] = [REST.seconds * STEPS_PER_SECOND, REST.window * STEPS_PER_SECOND];
    // The blocks are stacked square, and first have to come down onto their uneven neighbours.
    for (let step = 0; step < REST.settling * STEPS_PER_SECOND; step++) world.step();
    for (let step = 0; step < steps; step++) {
      world.step();
      const weight = step < window ? -1 : step >= steps - window ? 1 : 0;
      for (const { body, shift } of tops) shift.addScaledVector(body.position, weight / window);
    }
    const stands = tops.every(({ body, start }) => start - body.position.y < 0.3);
    world.free();
    return { stands, drift: Math.max(...tops.map(({ shift }) => shift.length() * MM)) };
  },

  /** The first block that tests tight is jerked 11 cm sideways in a third of a second, while being pulled. */
  yank: (trial: Trial): object =>
    scripted(trial, function* (player, run, ids) {
      for (const id of ids) {
        if (feelOf(yield* player.test(id)) !== "tight") continue;
        run.perform({ kind: "grip", id });
        for (let time = 0; time < 0.3; time += STEP) {
          run.perform({ kind: "pull", along: 5 * time, aside: (trial.seed % 2 ? 15 : -15) * time });
          yield;
        }
        yield* player.wait(3);
        return run.perform({ kind: "release" });
      }
      throw new Error("no block is tight");
    }),

  /** The first block is drawn at 25 mm a second, and laid if it gets that far. It goes on after a warning. */
  slow: (trial: Trial): object =>
    scripted(trial, function* (player, run, [id = 0]) {
      yield* player.pull(id, false, 1);
      if (run.simulation.report().tight !== null) {
        yield* player.wait(1);
        yield* player.pull(id, false, 1);
      }
      yield* player.lay(choicesOf(trial.board, trial.moves)[0]?.slots ?? []);
      if (run.simulation.phase === "pulling") throw new Error("the block never came out");
    }),
};
