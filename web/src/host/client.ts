/** Chooses the transport, and sends requests through it. */
import { signal } from "@preact/signals";
import { delay } from "../lib/sleep";
import { hasText, t } from "../lib/texts";
import { device, ON_DEVICE } from "./device/transport";
import { http } from "./http";
import { settings } from "./settings";
import { ApiError, type HostRequest, type Transport } from "./transport";
import type { Problem } from "./types";

export { uploadsWaiting } from "./http";

/** Whether new games, lessons and puzzles run on this device. A table stays with the host that made it. */
export const onDevice = signal(!settings.server);

export function isDeviceTable(id: string): boolean {
  return id.startsWith(ON_DEVICE);
}

/** Whether the host of new games has a part of Teeter. A site with a server keeps all but the course on that server. */
export function isOffered(part: "learn" | "puzzles" | "print" | "teach" | "class"): boolean {
  return !onDevice.value || part === "learn" || !settings.server;
}

/** Whether a table is on a server that this copy of the page does not have. */
export function isOutOfReach(id: string): boolean {
  return !settings.server && !isDeviceTable(id);
}

export function transportFor(path: string): Transport {
  const table = /^tables\/(.+)/.exec(path)?.[1];
  const here = table ? isDeviceTable(table) : onDevice.peek() && /^(tables|records|lessons)/.test(path);
  return here || !settings.server ? device : http;
}

/** The problems that may pass by themselves, so that the same request may then succeed. */
export const TEMPORARY = [
  ...["offline", "too-slow", "store-unavailable", "too-many-requests", "search-lost"],
  ...["storage-full", "storage-failed", "device-stopped", "device-not-loaded"],
];

/** A search may wait in a queue, and the first one also waits for the compiler. */
export const SEARCH_MS = 600_000;
const RETRY_MS = 1000;

type Extras = Pick<HostRequest, "token" | "timeoutMs" | "signal">;

export function get<T>(path: string, extras?: Extras): Promise<T> {
  return transportFor(path).request({ method: "GET", path, ...extras }) as Promise<T>;
}

export function post<T>(path: string, body: object, extras?: Extras): Promise<T> {
  return transportFor(path).request({ method: "POST", path, body, ...extras }) as Promise<T>;
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ApiError) return error.problem;
  // With no server, only one of the page's own files can have failed to arrive.
  return { reason: settings.server ? "offline" : "device-not-loaded", message: String(error) };
}

/** Repeats a request for as long as its problem is temporary. The request must be safe to repeat. */
export async function withRetry<T>(request: () => Promise<T>, onRetry?: (problem: Problem) => void): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      const problem = problemOf(error);
      if (!TEMPORARY.includes(problem.reason)) throw error;
      onRetry?.(problem);
      await delay(RETRY_MS);
    }
  }
}

/** A problem in the page's language, or in the host's words if the catalogue has none for it. */
export function explain(problem: Problem): string {
  const key = `problem.${problem.reason}`;
  return hasText(key) ? t(key) : problem.message;
}
