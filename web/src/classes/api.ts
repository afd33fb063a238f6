/** A class's routes and their shapes. */
import { call } from "../api/client";
import type { Language } from "../app/texts";
import type { Attempt, Lesson, Switches } from "../learn/types";

export const ATTEMPTS_IN_A_REQUEST = 20;
const EXPORT_MS = 120_000;

export interface Plan {
  lessons: Lesson[];
  switches: Switches;
  language: Language;
}

export interface Class extends Plan {
  id: string;
  code: string;
}

export interface Nickname {
  number: number;
  animal: string;
  emoji: string;
}

/** Tasks answered, and those right at the first try. */
export interface Score {
  tasks: number;
  right: number;
}

export interface Tally {
  score: Score;
  lessons: Record<string, Score>;
  orientations: Record<string, Score>;
  mistakes: Record<string, number>;
}

export interface Pupil extends Nickname {
  active_at: number;
  lesson: Lesson | null;
  done: number;
  finished: Lesson[];
  stuck: boolean;
  tally: Tally;
}

export interface Results {
  pupils: Pupil[];
  total: Tally;
}

export interface Report {
  revision: number;
  now: number;
  /** Null if nothing has changed. */
  results: Results | null;
}

export function createClass(plan: Plan): Promise<{ id: string; code: string; token: string }> {
  return call("classes", undefined, plan);
}

export function getClass(id: string): Promise<Class> {
  return call(`classes/${id}`);
}

export function joinClass(id: string, key: string): Promise<Nickname & { token: string }> {
  return call(`classes/${id}/pupils`, undefined, { key });
}

/** The server judges each answer for itself, so the page's verdict stays behind. */
export function sendAttempts(id: string, token: string, given: Attempt[]): Promise<unknown> {
  const attempts = given.map((attempt) => {
    const { lesson, run, number, level, seed, answer } = attempt;
    return { lesson, run, number, try: attempt.try, level, seed, answer };
  });
  return call(`classes/${id}/attempts`, token, { attempts });
}

export function getReport(id: string, token: string, since?: number): Promise<Report> {
  return call(`classes/${id}/report${since === undefined ? "" : `?since=${since}`}`, token);
}

export function exportClass(id: string, token: string): Promise<Class & Results> {
  return call(`classes/${id}/export`, token, undefined, EXPORT_MS);
}

export function erasePupil(id: string, token: string, number: number): Promise<unknown> {
  return call(`classes/${id}/pupils/${number}/erase`, token, {});
}

export function eraseClass(id: string, token: string): Promise<unknown> {
  return call(`classes/${id}/erase`, token, {});
}
