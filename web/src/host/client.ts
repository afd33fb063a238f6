/** Chooses the transport, and sends requests through it. */
import { sleep } from "../lib/sleep";
import { hasText, t } from "../lib/texts";
import { http } from "./http";
import { ApiError, type HostRequest, type Transport } from "./transport";
import type { Problem } from "./types";

export const transport: Transport = http;

/** A search may wait in a queue, and the first one also waits for the compiler. */
export const SEARCH_MS = 600_000;
const RETRY_MS = 1000;

type Extras = Pick<HostRequest, "token" | "timeoutMs">;

export function get<T>(path: string, extras?: Extras): Promise<T> {
  return transport.request({ method: "GET", path, ...extras }) as Promise<T>;
}

export function post<T>(path: string, body: object, extras?: Extras): Promise<T> {
  return transport.request({ method: "POST", path, body, ...extras }) as Promise<T>;
}

export function problemOf(error: unknown): Problem {
  return error instanceof ApiError ? error.problem : { reason: "offline", message: String(error) };
}

/** Repeats a request for as long as its problem is temporary. The request must be safe to repeat. */
export async function withRetry<T>(request: () => Promise<T>, onRetry?: (problem: Problem) => void): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      const problem = problemOf(error);
      if (!["offline", "store-unavailable", "too-many-requests"].includes(problem.reason)) throw error;
      onRetry?.(problem);
      await sleep(RETRY_MS);
    }
  }
}

/** A problem in the page's language, or in the server's words if the catalogue has none for it. */
export function explain(problem: Problem): string {
  const key = `problem.${problem.reason}`;
  return hasText(key) ? t(key) : problem.message;
}
