/** Where a learner stands, worked out from their attempts alone. */
import type { Lesson, TaskSeed } from "../../host/types";
import { listRule } from "../../lib/storage";
import { Attempt, MOST_TASKS, TOP_LEVEL } from "./lessons";

/** After so many wrong answers to one task comes a hint, and then the solution. */
export const HELP = { hint: 2, solution: 3 };

/** The task that a learner is at. */
export interface Step extends TaskSeed {
  run: number;
  number: number;
  /** The wrong answers given to it so far. */
  tried: Attempt[];
  /** The task before, which a new one must not repeat. */
  after?: TaskSeed;
}

/** The right answers: one for each finished task. An answer's `try` counts the wrong answers before it. */
function ended(attempts: readonly Attempt[], lesson: Lesson): Attempt[] {
  return attempts.filter((attempt) => attempt.lesson === lesson && attempt.mistake === null);
}

/**
 * The level goes up after two tasks in a row that were right at the first try. It goes down after two that were not, or
 * after one that needed a hint.
 */
export function levelAfter(done: readonly Attempt[]): number {
  const last = done.at(-1);
  if (!last) return 1;
  const pair = done.slice(-2).filter(({ level }) => level === last.level);
  const clean = pair.filter((attempt) => attempt.try === 0).length;
  if (clean === 2) return Math.min(last.level + 1, TOP_LEVEL);
  return last.try >= HELP.hint || (pair.length === 2 && clean === 0) ? Math.max(last.level - 1, 1) : last.level;
}

export interface Run {
  run: number;
  attempts: Attempt[];
  done: Attempt[];
  finished: boolean;
}

/** The latest run of a lesson. It is empty if the lesson has not been started. */
export function latestRun(all: readonly Attempt[], lesson: Lesson, tasks: number): Run {
  const run = all.reduce((last, attempt) => (attempt.lesson === lesson ? Math.max(last, attempt.run) : last), 0);
  const attempts = all.filter((attempt) => attempt.lesson === lesson && attempt.run === run);
  const done = ended(attempts, lesson);
  return { run, attempts, done, finished: done.length >= tasks };
}

/** The task that was begun, or else the next one. After a finished run, that is the first task of a new run. */
export function stepOf(all: readonly Attempt[], lesson: Lesson, tasks: number, ownSeed: number): Step {
  const latest = latestRun(all, lesson, tasks);
  const [run, number] = latest.finished ? [latest.run + 1, 0] : [latest.run, latest.done.length];
  const tried = latest.attempts.filter((attempt) => attempt.run === run && attempt.number === number);
  if (tried[0]) return { run, number, tried, level: tried[0].level, seed: tried[0].seed };
  const done = ended(all, lesson);
  // The server skips a few seeds to avoid a repeat, so the tasks' seeds lie well apart.
  const seed = (Math.abs(ownSeed) + (run * MOST_TASKS + number) * 101) % 2 ** 30;
  return { run, number, tried, level: levelAfter(done), seed, after: done.at(-1) };
}

export function commonestMistake(attempts: readonly Attempt[]): string | undefined {
  const made = attempts.flatMap(({ mistake }) => mistake ?? []);
  const count = (mistake: string): number => made.filter((other) => other === mistake).length;
  return made.toSorted((a, b) => count(b) - count(a))[0];
}

/** The own attempts, and then the restored ones at tasks that are not finished here. So no task counts twice. */
export function uniteAttempts(own: Attempt[], restored: Attempt[]): Attempt[] {
  const taskOf = ({ lesson, run, number }: Attempt): string => `${lesson} ${run} ${number}`;
  const finished = new Set(own.filter(({ mistake }) => mistake === null).map(taskOf));
  const known = new Set(own.map((attempt) => JSON.stringify(attempt)));
  return [...own, ...restored.filter((each) => !finished.has(taskOf(each)) && !known.has(JSON.stringify(each)))];
}

export const attemptsRule = listRule("learn.attempts", Attempt, uniteAttempts);
