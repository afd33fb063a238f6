/** The routes of classes. */
import { get, post } from "./client";
import type {
  AttemptsRequest,
  ClassExport,
  ClassPlan,
  ClassReport,
  ClassView,
  Found,
  GivenAttempt,
  NewClass,
  NewPupil,
} from "./types";

export const ATTEMPTS_IN_A_REQUEST = 20;
const EXPORT_MS = 120_000;

export function createClass(plan: ClassPlan): Promise<NewClass> {
  return post("classes", plan);
}

export async function findClass(code: string): Promise<string> {
  return (await get<Found>(`class-codes/${encodeURIComponent(code)}`)).id;
}

export function getClass(id: string): Promise<ClassView> {
  return get(`classes/${id}`);
}

export function joinClass(id: string, key: string): Promise<NewPupil> {
  return post(`classes/${id}/pupils`, { key });
}

/** The host judges each answer itself, so only the answer is sent and not the page's verdict. */
export function sendAttempts(id: string, token: string, given: GivenAttempt[]): Promise<unknown> {
  const attempts = given.map((attempt) => {
    const { lesson, run, number, level, seed, answer } = attempt;
    return { lesson, run, number, try: attempt.try, level, seed, answer };
  });
  return post(`classes/${id}/attempts`, { attempts } satisfies AttemptsRequest, { token });
}

export function getReport(id: string, token: string, since?: number): Promise<ClassReport> {
  return get(`classes/${id}/report${since === undefined ? "" : `?since=${since}`}`, { token });
}

export function exportClass(id: string, token: string): Promise<ClassExport> {
  return get(`classes/${id}/export`, { token, timeoutMs: EXPORT_MS });
}

export function erasePupil(id: string, token: string, number: number): Promise<unknown> {
  return post(`classes/${id}/pupils/${number}/erase`, {}, { token });
}

export function eraseClass(id: string, token: string): Promise<unknown> {
  return post(`classes/${id}/erase`, {}, { token });
}
