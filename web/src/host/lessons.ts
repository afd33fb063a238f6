/** The routes of lessons. Both are safe to repeat, so they retry until the host answers. */
import { signal } from "@preact/signals";
import { post, withRetry } from "./client";
import type { Judgement, Lesson, Switches, Task, TaskSeed } from "./types";

/** Whether a request is waiting for the server to come back. */
export const offline = signal(false);

async function ask<T>(route: string, body: object): Promise<T> {
  try {
    return await withRetry(
      () => post<T>(`lessons/${route}`, body),
      () => (offline.value = true),
    );
  } finally {
    offline.value = false;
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
