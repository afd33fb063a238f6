/** The routes of lessons. Both are safe to repeat, so they retry until the host answers. */
import { signal } from "@preact/signals";
import { post, withRetry } from "./client";
import type { Judgement, Lesson, Problem, Switches, Task, TaskSeed } from "./types";

/** Why a request is being repeated. */
export const retryReason = signal<Problem | null>(null);

async function ask<T>(route: string, body: object): Promise<T> {
  try {
    return await withRetry(
      () => post<T>(`lessons/${route}`, body),
      (problem) => (retryReason.value = problem),
    );
  } finally {
    retryReason.value = null;
  }
}

export function fetchTask(
  lesson: Lesson,
  { level, seed }: TaskSeed,
  switches: Switches,
  after?: TaskSeed,
): Promise<Task> {
  return ask("task", { lesson, level, seed, switches, after: after && { level: after.level, seed: after.seed } });
}

export function judge({ lesson, level, seed }: Task, switches: Switches, answer: string): Promise<Judgement> {
  return ask("answer", { lesson, level, seed, switches, answer });
}
