/** The routes of classes. */
import { get, post } from "./client";
import type { Class, ClassPlan, ClassReport, Nickname, Results, SentAttempt } from "./types";

export const ATTEMPTS_IN_A_REQUEST = 20;
const EXPORT_MS = 120_000;

export function createClass(plan: ClassPlan): Promise<{ id: string; code: string; token: string }> {
  return post("classes", plan);
}

export async function findClass(code: string): Promise<string> {
  return (await get<{ id: string }>(`class-codes/${encodeURIComponent(code)}`)).id;
}

export function getClass(id: string): Promise<Class> {
  return get(`classes/${id}`);
}

export function joinClass(id: string, key: string): Promise<Nickname & { token: string }> {
  return post(`classes/${id}/pupils`, { key });
}

/** The host judges each answer itself, so only the answer is sent and not the page's verdict. */
export function sendAttempts(id: string, token: string, given: SentAttempt[]): Promise<unknown> {
  const attempts = given.map((attempt) => {
    const { lesson, run, number, level, seed, answer } = attempt;
    return { lesson, run, number, try: attempt.try, level, seed, answer };
  });
  return post(`classes/${id}/attempts`, { attempts }, { token });
}

export function getReport(id: string, token: string, since?: number): Promise<ClassReport> {
  return get(`classes/${id}/report${since === undefined ? "" : `?since=${since}`}`, { token });
}

export function exportClass(id: string, token: string): Promise<Class & Results> {
  return get(`classes/${id}/export`, { token, timeoutMs: EXPORT_MS });
}

export function erasePupil(id: string, token: string, number: number): Promise<unknown> {
  return post(`classes/${id}/pupils/${number}/erase`, {}, { token });
}

export function eraseClass(id: string, token: string): Promise<unknown> {
  return post(`classes/${id}/erase`, {}, { token });
}
