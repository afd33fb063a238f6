/** The course's routes. Both may be repeated, so each waits out a cut connection. */
import { signal } from "@preact/signals";
import type { Bearing } from "../angles/geometry";
import { call, persist } from "../api/client";
import type { Lesson, Switches } from "./types";

export const VIEWS = ["top", "front", "side"] as const;
export type ViewName = (typeof VIEWS)[number];
/** Rows of squares, the upper row first, with `#` for a filled one. */
export type Views = Record<ViewName, string[]>;

export interface Draw {
  level: number;
  seed: number;
}

export interface Task extends Draw {
  lesson: Lesson;
  kind: "point" | "turn" | "name" | "stand" | "build";
  orientation: string | null;
  solution: string;
  facing: Bearing;
  /** The bearings that are labelled. */
  compass: string;
  side: Switches["side"];
  card: string | null;
  start: string | null;
  blocks: string[];
  choices: string[];
  views: Views | null;
}

export interface Judgement {
  mistake: string | null;
  /** The cards of the blocks that would fall. */
  tipping: string[];
}

/** Whether a request is waiting for the server to come back. */
export const cutOff = signal(false);

async function ask<T>(route: string, body: object): Promise<T> {
  try {
    return await persist(
      () => call<T>(`lessons/${route}`, undefined, body),
      () => (cutOff.value = true),
    );
  } finally {
    cutOff.value = false;
  }
}

export function fetchTask(lesson: Lesson, { level, seed }: Draw, switches: Switches, after?: Draw): Promise<Task> {
  return ask("task", { lesson, level, seed, switches, after: after && { level: after.level, seed: after.seed } });
}

export function judge({ lesson, level, seed }: Task, switches: Switches, answer: string): Promise<Judgement> {
  return ask("answer", { lesson, level, seed, switches, answer });
}
