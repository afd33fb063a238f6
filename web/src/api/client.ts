/** The server's routes. URLs are relative, so the page also works under a sub-path. */
import { pause } from "../app/pause";
import type { Analysis, GameName, Hint, Lease, Motion, Outlook, Problem, SeatRequest, View } from "./types";

/** A request that takes longer has met a dead link. Each kilobyte sent earns it more time. */
const PATIENCE_MS = { least: 8000, perKilobyte: 50 };
/** A search may have to wait for others, and the first for the compiler. */
const SEARCH_MS = 600_000;
const RETRY_MS = 1000;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem: Problem,
  ) {
    super(problem.message);
  }
}

export function problemOf(error: unknown): Problem {
  return error instanceof ApiError ? error.problem : { reason: "offline", message: String(error) };
}

/** Repeats a request that is safe to repeat, through any trouble that may pass. */
export async function persist<T>(request: () => Promise<T>, onTrouble?: (problem: Problem) => void): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      const problem = problemOf(error);
      if (!["offline", "store-unavailable", "too-many-requests"].includes(problem.reason)) throw error;
      onTrouble?.(problem);
      await pause(RETRY_MS);
    }
  }
}

export async function call<T>(path: string, token?: string, body?: object, patience = PATIENCE_MS.least): Promise<T> {
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  const init: RequestInit = { headers, cache: "no-store" };
  let bytes = 0;
  if (body) {
    const raw = body instanceof Blob;
    headers["Content-Type"] = raw ? "application/octet-stream" : "application/json";
    const sent = raw ? body : new Blob([JSON.stringify(body)]);
    bytes = sent.size;
    Object.assign(init, { method: "POST", body: sent });
  }
  init.signal = AbortSignal.timeout(patience + Math.ceil((bytes / 1000) * PATIENCE_MS.perKilobyte));
  const answer = await fetch(`api/${path}`, init);
  if (!answer.ok && !answer.headers.get("Content-Type")?.includes("json")) {
    // A proxy has answered in the server's place.
    const reason = answer.status >= 500 ? "offline" : "proxy";
    throw new ApiError(answer.status, { reason, message: `HTTP ${answer.status} ${answer.statusText}` });
  }
  const content: unknown = await answer.json();
  if (!answer.ok) throw new ApiError(answer.status, content as Problem);
  return content as T;
}

export interface GameRecord {
  game: GameName;
  players: string[];
  moves: string[];
  /** Our own addition to a saved game: the level of each seat that a bot had. */
  bots?: unknown;
}

export type TableRequest =
  | { game: GameName; options: Record<string, string | number>; seats: SeatRequest[]; clock?: number; hints?: boolean }
  | { record: GameRecord; seats?: SeatRequest[] };

export function createTable(request: TableRequest): Promise<{ id: string; token: string }> {
  return call("tables", undefined, request);
}

export async function findTable(code: string): Promise<string> {
  return (await call<{ id: string }>(`codes/${encodeURIComponent(code.replace(/[^\p{L}\d]/gu, "") || "-")}`)).id;
}

export function serverReach(): Promise<{ loopback_only: boolean; addresses: string[] }> {
  return call("server");
}

export async function readRecords(file: File, lang: string): Promise<GameRecord[]> {
  const query = new URLSearchParams({ name: file.name, lang });
  return (await call<{ records: GameRecord[] }>(`records?${query}`, undefined, file)).records;
}

/** One table, as one token (or a watcher) reaches it. */
export class TableApi<V extends View = View> {
  private readonly path: string;

  constructor(
    id: string,
    readonly token: string | undefined,
  ) {
    this.path = `tables/${encodeURIComponent(id)}`;
  }

  view(ply?: number): Promise<V> {
    return call(ply === undefined ? this.path : `${this.path}?ply=${ply}`, this.token);
  }

  record(): Promise<GameRecord> {
    return call(`${this.path}/record`, this.token);
  }

  motion(ply: number): Promise<Motion | null> {
    return call(`${this.path}/motion?ply=${ply}`, this.token);
  }

  lease(runner: string): Promise<Lease> {
    return call(`${this.path}/lease`, this.token, { runner });
  }

  hint(version: number): Promise<Hint> {
    return call(`${this.path}/hint`, this.token, { version }, SEARCH_MS);
  }

  outlook(): Promise<Outlook> {
    return call(`${this.path}/outlook`, this.token, undefined, SEARCH_MS);
  }

  /** The analysis of a finished game, as far as it has got. */
  analysis(): Promise<Analysis> {
    return call(`${this.path}/review`, this.token, undefined, SEARCH_MS);
  }

  /** Makes a new table that holds the game up to just before move `ply`. */
  retry(ply: number): Promise<{ id: string; token: string }> {
    return call(`${this.path}/retry`, this.token, { ply });
  }

  join(name: string, key: string): Promise<{ seat: number; token: string }> {
    return call(`${this.path}/join`, this.token, { name, key });
  }

  post(action: "moves" | "touch" | "takeback" | "resign" | "rematch" | `seats/${number}`, body: object): Promise<V> {
    return call(`${this.path}/${action}`, this.token, body);
  }

  liveUrl(): string {
    return new URL(`api/${this.path}/live`, document.baseURI).href.replace(/^http/, "ws");
  }
}
