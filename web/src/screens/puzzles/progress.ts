/** What this browser has solved. None of it reaches the server. */
import * as v from "valibot";
import { listRule, storedList, unite } from "../../lib/storage";
import { dailyName, daysBefore } from "./days";

/** `day` is the day on which the player opened the puzzle. */
const Solved = v.object({ name: v.string(), day: v.string() });
export type Solved = v.InferOutput<typeof Solved>;

/** A daily puzzle that either device solved on its own day counts for the streak. */
export const solvedRule = listRule("puzzles", Solved, (own, restored) =>
  unite(
    own,
    restored,
    ({ name }) => name,
    (first, second) => (second.name === dailyName(second.day) ? second : first),
  ),
);
export const solved = storedList(solvedRule.key, Solved);

export function hasSolved(name: string): boolean {
  return solved.value.some((entry) => entry.name === name);
}

export function noteSolved(name: string, day: string): void {
  const known = solved.peek().some((entry) => entry.name === name && (entry.day === day || name !== dailyName(day)));
  if (!known) solved.value = [...solved.peek().filter((entry) => entry.name !== name), { name, day }];
}

/** A random puzzle of a level such as `tower-easy`. It is an unsolved one, for as long as there are any. */
export function freshName(level: string, seeds: number, entries: Solved[]): string {
  const first = Math.floor(Math.random() * seeds);
  const taken = new Set(entries.map(({ name }) => name));
  for (let step = 0; step < seeds; step++) {
    const name = `${level}-${(first + step) % seeds}`;
    if (!taken.has(name)) return name;
  }
  return `${level}-${first}`;
}

const MOST_UNFINISHED = 10;
const Unfinished = v.object({ name: v.string(), moves: v.array(v.string()) });

/** The restored entries go first, because the first are dropped when there are too many. */
export const unfinishedRule = listRule("puzzle-goes", Unfinished, (own, restored) =>
  unite(
    own.toReversed(),
    restored.toReversed(),
    ({ name }) => name,
    (first, second) => (first.moves.every((move, index) => move === second.moves[index]) ? second : first),
  ).reverse(),
);
const unfinished = storedList(unfinishedRule.key, Unfinished);

/** The moves made so far in an unfinished puzzle. */
export function movesLeftIn(name: string): string[] {
  return unfinished.peek().find((entry) => entry.name === name)?.moves ?? [];
}

/** With no moves, the entry is deleted. */
export function saveUnfinished(name: string, moves: string[]): void {
  const others = unfinished.peek().filter((entry) => entry.name !== name);
  unfinished.value = moves.length ? [...others, { name, moves }].slice(-MOST_UNFINISHED) : others;
}

export function eraseProgress(): void {
  solved.value = [];
  unfinished.value = [];
}

/** The days in a row whose puzzle was solved on the day itself. Today's may still be to come. */
export function streak(entries: Solved[], today: string): number {
  const kept = new Set(entries.flatMap(({ name, day }) => (name === dailyName(day) ? [day] : [])));
  const last = kept.has(today) ? today : daysBefore(today, 1);
  let days = 0;
  while (kept.has(daysBefore(last, days))) days++;
  return days;
}
