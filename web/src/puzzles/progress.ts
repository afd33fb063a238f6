/** What this browser has solved. None of it reaches the server. */
import { stored } from "../app/storage";
import { dailyName, daysBefore } from "./days";

export interface Solved {
  name: string;
  /** The day on which that go began. */
  day: string;
}

function isSolved(value: unknown): boolean {
  const { name, day } = (value ?? {}) as Partial<Solved>;
  return typeof name === "string" && typeof day === "string";
}

export const solved = stored<Solved[]>("puzzles", [], (value) => Array.isArray(value) && value.every(isSolved));

export function hasSolved(name: string): boolean {
  return solved.value.some((entry) => entry.name === name);
}

export function noteSolved(name: string, day: string): void {
  const known = solved.peek().some((entry) => entry.name === name && (entry.day === day || name !== dailyName(day)));
  if (!known) solved.value = [...solved.peek().filter((entry) => entry.name !== name), { name, day }];
}

interface Go {
  name: string;
  moves: string[];
}

const GOES_KEPT = 10;

function isGo(value: unknown): boolean {
  const { name, moves } = (value ?? {}) as Partial<Go>;
  return typeof name === "string" && Array.isArray(moves) && moves.every((move) => typeof move === "string");
}

const goes = stored<Go[]>("puzzle-goes", [], (value) => Array.isArray(value) && value.every(isGo));

/** The moves of a go that was left unfinished. */
export function movesLeftIn(name: string): string[] {
  return goes.peek().find((go) => go.name === name)?.moves ?? [];
}

/** With no moves, the go is forgotten. */
export function noteGo(name: string, moves: string[]): void {
  const others = goes.peek().filter((go) => go.name !== name);
  goes.value = moves.length ? [...others, { name, moves }].slice(-GOES_KEPT) : others;
}

export function forget(): void {
  solved.value = [];
  goes.value = [];
}

/** The days in a row whose puzzle was solved on the day itself. Today's may still be to come. */
export function streak(entries: Solved[], today: string): number {
  const kept = new Set(entries.flatMap(({ name, day }) => (name === dailyName(day) ? [day] : [])));
  const last = kept.has(today) ? today : daysBefore(today, 1);
  let days = 0;
  while (kept.has(daysBefore(last, days))) days++;
  return days;
}
