/** Where a learner stands, worked out from their attempts alone. */
import type { Lesson, Switches, TaskSeed } from "../../host/types";
import { listRule } from "../../lib/storage";
import { Attempt, MOST_TASKS, TOP_LEVEL } from "./lessons";

/** After so many wrong answers to one task comes a hint, and then the solution. */
export const HELP = { hint: 2, solution: 3 };

/** The task that a learner is at. */
export interface Step extends TaskSeed {
  run: number;
  number: number;
  switches: Switches;
  /** The wrong answers given to it so far. */
  tried: Attempt[];
  /** The task before, which a new one must not repeat. */
  after?: TaskSeed;
}

/** One go at a lesson. */
export interface Run {
  run: number;
  /** Those that it began with. An older Teeter did not store them. */
  switches?: Switches;
  tasks: number;
  attempts: Attempt[];
  /** One right answer for each task that has ended. Its `try` counts the wrong answers before it. */
  done: Attempt[];
  finished: boolean;
}

const isRight = ({ mistake }: Attempt): boolean => mistake === null;
const runKey = ({ lesson, run }: Attempt): string => `${lesson} ${run}`;

function grouped(attempts: readonly Attempt[]): Attempt[][] {
  const runs = new Map<string, Attempt[]>();
  for (const attempt of attempts) {
    const known = runs.get(runKey(attempt));
    if (known) known.push(attempt);
    else runs.set(runKey(attempt), [attempt]);
  }
  return [...runs.values()];
}

/** A lesson's runs, in the order in which they began. `tasks` is the length of a run that did not store its own. */
export function runsOf(all: readonly Attempt[], lesson: Lesson, tasks: number): Run[] {
  const own = all.filter((attempt) => attempt.lesson === lesson);
  return grouped(own).map((attempts) => {
    const run = attempts[0]?.run ?? 0;
    const switches = attempts.find((attempt) => attempt.switches)?.switches;
    const right = attempts.filter(isRight);
    const done = right.filter(({ number }, index) => right.findIndex((other) => other.number === number) === index);
    // An older Teeter gave a star for enough right answers or for a later run, and those stars stay.
    const starred = !switches && (right.length >= tasks || own.some((other) => other.run > run && !other.switches));
    const length = switches?.tasks ?? (starred ? Math.min(Math.max(done.length, 1), MOST_TASKS) : tasks);
    return { run, switches, tasks: length, attempts, done, finished: done.length >= length };
  });
}

/** The run of the lesson's last attempt. It is empty if the lesson has not been started. */
export function latestRun(all: readonly Attempt[], lesson: Lesson, tasks: number): Run {
  const last = all.findLast((attempt) => attempt.lesson === lesson);
  const latest = runsOf(all, lesson, tasks).find(({ run }) => run === last?.run);
  return latest ?? { run: 0, tasks, attempts: [], done: [], finished: false };
}

/** Gives today's switches to the attempts of an older Teeter, so that no later change of options alters their runs. */
export function withSwitches(all: readonly Attempt[], today: Switches): Attempt[] {
  const kept = new Map<Attempt, Switches>();
  for (const lesson of new Set(all.map((attempt) => attempt.lesson))) {
    for (const { attempts, switches = today, tasks } of runsOf(all, lesson, today.tasks)) {
      for (const attempt of attempts) kept.set(attempt, { ...switches, tasks });
    }
  }
  return all.map((attempt) => ({ ...attempt, switches: attempt.switches ?? kept.get(attempt) }));
}

/**
 * The level goes up after two tasks in a row that were right at the first try. It goes down after two that were not, or
 * after one that needed a hint.
 */
function levelAfter(done: readonly Attempt[], first: number): number {
  const last = done.at(-1);
  if (!last) return first;
  const pair = done.slice(-2).filter(({ level }) => level === last.level);
  const clean = pair.filter((attempt) => attempt.try === 0).length;
  if (clean === 2) return Math.min(last.level + 1, TOP_LEVEL);
  return last.try >= HELP.hint || (pair.length === 2 && clean === 0) ? Math.max(last.level - 1, 1) : last.level;
}

function nextRun(all: readonly Attempt[], lesson: Lesson): number {
  return all.reduce((next, attempt) => (attempt.lesson === lesson ? Math.max(next, attempt.run + 1) : next), 0);
}

/**
 * The first task of the latest run that has not ended, or else the first task of a new run. `fresh` has the id for a
 * new run, and the level for a learner who has no attempts here.
 */
export function stepOf(
  all: readonly Attempt[],
  lesson: Lesson,
  today: Switches,
  ownSeed: number,
  fresh: { run?: number; level?: number } = {},
): Step {
  const latest = latestRun(all, lesson, today.tasks);
  const begun = latest.attempts.length > 0 && !latest.finished;
  const run = begun ? latest.run : (fresh.run ?? nextRun(all, lesson));
  const switches = (begun && latest.switches) || today;
  let number = 0;
  while (begun && latest.done.some((attempt) => attempt.number === number)) number++;
  const tried = begun ? latest.attempts.filter((attempt) => attempt.number === number) : [];
  const last = tried.at(-1);
  if (last) return { run, number, switches, tried, level: last.level, seed: last.seed };
  const done = all.filter((attempt) => attempt.lesson === lesson && isRight(attempt));
  // The server skips a few seeds to avoid a repeat, so the tasks' seeds lie well apart.
  const seed = (Math.abs(ownSeed) + ((run % 2 ** 30) * MOST_TASKS + number) * 101) % 2 ** 30;
  return { run, number, switches, tried, level: levelAfter(done, fresh.level ?? 1), seed, after: done.at(-1) };
}

export function commonestMistake(attempts: readonly Attempt[]): string | undefined {
  const made = attempts.flatMap(({ mistake }) => mistake ?? []);
  const count = (mistake: string): number => made.filter((other) => other === mistake).length;
  return made.sort((a, b) => count(b) - count(a))[0];
}

const atTask = (all: readonly Attempt[], { lesson, run, number }: Attempt): Attempt[] =>
  all.filter((other) => other.number === number && other.run === run && other.lesson === lesson);

/**
 * An answer as the next try at its task, which another tab may have answered meanwhile. A mistake always counts, but a
 * task ends only once: a second right answer gives undefined.
 */
export function placed(all: readonly Attempt[], attempt: Attempt): Attempt | undefined {
  const before = atTask(all, attempt);
  if (isRight(attempt) && before.some(isRight)) return undefined;
  return { ...attempt, try: Math.max(-1, ...before.map((other) => other.try)) + 1 };
}

/** Whether two attempts are one answer, which may have been given another run or try since. */
export function sameAnswer(a: Attempt, b: Attempt): boolean {
  return (["lesson", "number", "level", "seed", "answer", "at"] as const).every((key) => a[key] === b[key]);
}

/**
 * The own attempts, and then the restored ones that are new. A run is known by its first answer, since two devices
 * number their runs alike. If both went on with one run and answered the same try, the own answer stays.
 */
export function uniteAttempts(own: Attempt[], restored: Attempt[]): Attempt[] {
  const united = [...own];
  const firsts = grouped(own).flatMap((attempts) => attempts.slice(0, 1));
  for (const attempts of grouped(restored)) {
    const [first] = attempts;
    if (!first) continue;
    const twins = firsts.filter((other) => sameAnswer(other, first));
    const twin = twins.find((other) => other.run === first.run) ?? twins[0];
    if (!twin) {
      const run = firsts.some((other) => runKey(other) === runKey(first)) ? nextRun(united, first.lesson) : first.run;
      firsts.push({ ...first, run });
      for (const attempt of attempts) united.push({ ...attempt, run });
      continue;
    }
    for (const attempt of attempts.map((each) => ({ ...each, run: twin.run }))) {
      const before = atTask(united, attempt);
      const known = before.some(isRight) || (!isRight(attempt) && before.some((other) => other.try >= attempt.try));
      const next = !known && placed(before, attempt);
      if (next) united.push(next);
    }
  }
  return united;
}

export const attemptsRule = listRule("learn.attempts", Attempt, uniteAttempts);
