/** What this browser has solved. None of it reaches the server. */
import { computed } from "@preact/signals";
import * as v from "valibot";
import { listRule, storedList, unite } from "../../lib/storage";
import { dailyName, dayOf, daysBefore } from "./days";

/** `day` is the day on which it was solved. A daily puzzle that was opened on its own day has that day. */
const Solved = v.object({ name: v.string(), day: v.string() });
export type Solved = v.InferOutput<typeof Solved>;

/** A daily puzzle cannot be solved before its day. Storage from an earlier release may hold such an entry. */
export const isEarly = ({ name, day }: Solved): boolean => day < (dayOf(name) ?? day);

const worth = (entry: Solved): number => (isEarly(entry) ? 0 : entry.name === dailyName(entry.day) ? 2 : 1);

function uniteSolved(own: Solved[], others: Solved[]): Solved[] {
  return unite(
    own,
    others,
    ({ name }) => name,
    (first, second) => (worth(second) > worth(first) ? second : first),
  );
}

/** A daily puzzle that either device solved on its own day counts for the streak. */
export const solvedRule = listRule("puzzles", Solved, uniteSolved);
const stored = storedList(solvedRule.key, Solved);
export const solved = computed(() => stored.value.filter((entry) => !isEarly(entry)));

/** The names of the puzzles whose solution was shown. */
export const shownRule = listRule("puzzle-shown", v.string(), (own, restored) => [...new Set([...own, ...restored])]);
export const shown = storedList(shownRule.key, v.string());

export function hasSolved(name: string): boolean {
  return solved.value.some((entry) => entry.name === name);
}

export function noteShown(name: string): void {
  shown.value = [...new Set([...shown.peek(), name])];
}

export function noteSolved(name: string, day: string): void {
  if (shown.peek().includes(name) || isEarly({ name, day })) return;
  stored.value = uniteSolved(stored.peek(), [{ name, day }]);
}

/** A random puzzle of a level such as `tower-easy`. It is none of `used`, for as long as there are others. */
export function freshName(level: string, seeds: number, used: string[]): string {
  const first = Math.floor(Math.random() * seeds);
  const taken = new Set(used);
  for (let step = 0; step < seeds; step++) {
    const name = `${level}-${(first + step) % seeds}`;
    if (!taken.has(name)) return name;
  }
  return `${level}-${first}`;
}

const MOST_UNFINISHED = 10;
/** `day` is there if it is a daily puzzle that was opened on its own day. */
const Unfinished = v.object({ name: v.string(), moves: v.array(v.string()), day: v.optional(v.string()) });
type Unfinished = v.InferOutput<typeof Unfinished>;

/** The restored entries go first, because the first are dropped when there are too many. */
export const unfinishedRule = listRule("puzzle-goes", Unfinished, (own, restored) =>
  unite(
    [...own].reverse(),
    [...restored].reverse(),
    ({ name }) => name,
    (first, second) => ({
      ...(first.moves.every((move, index) => move === second.moves[index]) ? second : first),
      day: first.day ?? second.day,
    }),
  ).reverse(),
);
const unfinished = storedList(unfinishedRule.key, Unfinished);

export function findUnfinished(name: string): Unfinished | undefined {
  return unfinished.peek().find((entry) => entry.name === name);
}

/** An entry with no moves and no day is deleted. */
export function saveUnfinished(entry: Unfinished): void {
  const others = unfinished.peek().filter(({ name }) => name !== entry.name);
  unfinished.value = entry.moves.length || entry.day ? [...others, entry].slice(-MOST_UNFINISHED) : others;
}

export function eraseProgress(): void {
  stored.value = [];
  shown.value = [];
  unfinished.value = [];
}

/** The days in a row whose puzzle was opened on the day itself, and solved. Today's may still be to come. */
export function streak(entries: Solved[], today: string): number {
  const kept = new Set(entries.flatMap(({ name, day }) => (name === dailyName(day) ? [day] : [])));
  const last = kept.has(today) ? today : daysBefore(today, 1);
  let days = 0;
  while (kept.has(daysBefore(last, days))) days++;
  return days;
}
