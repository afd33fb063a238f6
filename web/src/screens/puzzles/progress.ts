/** What this browser has solved. None of it reaches the server. */
import * as v from "valibot";
import { storedList } from "../../lib/storage";
import { dailyName, daysBefore } from "./days";

/** `day` is the day on which the player opened the puzzle. */
const Solved = v.object({ name: v.string(), day: v.string() });
export type Solved = v.InferOutput<typeof Solved>;

export const solved = storedList("puzzles", Solved);

export function hasSolved(name: string): boolean {
  return solved.value.some((entry) => entry.name === name);
}

export function noteSolved(name: string, day: string): void {
  const known = solved.peek().some((entry) => entry.name === name && (entry.day === day || name !== dailyName(day)));
  if (!known) solved.value = [...solved.peek().filter((entry) => entry.name !== name), { name, day }];
}

const MOST_UNFINISHED = 10;
const unfinished = storedList("puzzle-goes", v.object({ name: v.string(), moves: v.array(v.string()) }));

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
