/** The routes of tables and records. */
import { get, onDevice, post, SEARCH_MS, transportFor } from "./client";
import type { TableListener, TableWatch } from "./transport";
import { BOT_LEVELS } from "./types";
import type {
  BotLevel,
  Found,
  GameRecord,
  Hint,
  Joined,
  JoinRequest,
  Lease,
  MoveMotion,
  NewTable,
  Records,
  Review,
  ServerInfo,
  SoloOutlook,
  TableRequest,
  View,
} from "./types";

/** The server reads large records one at a time. */
const UPLOAD = { timeoutMs: 60_000 };

/** Whether this level needs a server's compiled search. The two strongest do, except by hand. */
export function searches(level: BotLevel, options: Record<string, unknown>): boolean {
  return (level === "hard" || level === "expert") && options.mode !== "hands";
}

/** The levels that a new game with these options can have. */
export function botLevels(options: Record<string, unknown>): BotLevel[] {
  return BOT_LEVELS.filter((level) => !onDevice.value || !searches(level, options));
}

/** The level that plays in such a game when `wanted` is asked for. */
export function nearestLevel(wanted: BotLevel, options: Record<string, unknown>): BotLevel {
  return botLevels(options).includes(wanted) ? wanted : "medium";
}

export function createTable(request: TableRequest): Promise<NewTable> {
  return post("tables", request, request.record ? UPLOAD : undefined);
}

export async function findTable(code: string): Promise<string> {
  return (await get<Found>(`codes/${encodeURIComponent(code || "-")}`)).id;
}

export function serverReach(): Promise<ServerInfo> {
  return get("server");
}

export async function readRecords(file: File, lang: string): Promise<GameRecord[]> {
  const query = new URLSearchParams({ name: file.name, lang });
  return (await post<Records>(`records?${query}`, file, UPLOAD)).records;
}

export type TableAction = "moves" | "touch" | "takeback" | "resign" | "rematch" | `${"seats" | "players"}/${number}`;

/** The routes of one table, called with one token. A watcher has no token. */
export class TableApi<V extends View = View> {
  constructor(
    readonly id: string,
    readonly token: string | undefined,
    /** The number of an earlier game to read, in place of the present one. */
    readonly game?: number,
  ) {}

  view(ply?: number): Promise<V> {
    return this.get(this.query(ply));
  }

  record(): Promise<GameRecord> {
    return this.get(`/record${this.query()}`);
  }

  /** A record from which the game can go on elsewhere. Its hidden cards are drawn anew. */
  copy(): Promise<GameRecord> {
    return this.get("/copy");
  }

  motion(ply: number): Promise<MoveMotion | null> {
    return this.get(`/motion${this.query(ply)}`);
  }

  lease(runner: string): Promise<Lease> {
    return this.post("/lease", { runner });
  }

  hint(version: number, signal?: AbortSignal): Promise<Hint> {
    return this.post("/hint", { version }, SEARCH_MS, signal);
  }

  outlook(): Promise<SoloOutlook> {
    return this.get("/outlook", SEARCH_MS);
  }

  /** The analysis of a finished game, as far as it has got. */
  analysis(): Promise<Review> {
    return this.get(`/review${this.query()}`, SEARCH_MS);
  }

  /** Makes a new table that holds the game up to just before move `ply`. */
  retry(ply: number): Promise<NewTable> {
    return this.post("/retry", { ply, game: this.game });
  }

  join(request: JoinRequest): Promise<Joined> {
    return this.post("/join", request);
  }

  /** Changes the table, and returns its new view. */
  change(action: TableAction, body: object): Promise<V> {
    return this.post(`/${action}`, body);
  }

  watch(listener: TableListener): TableWatch {
    return transportFor(`tables/${this.id}`).watch(this.id, this.token, listener);
  }

  private query(ply?: number): string {
    const given = Object.entries({ ply, game: this.game }).filter(([, value]) => value !== undefined);
    return given.length ? `?${given.map((pair) => pair.join("=")).join("&")}` : "";
  }

  private get<T>(route: string, timeoutMs?: number): Promise<T> {
    return get(`tables/${encodeURIComponent(this.id)}${route}`, { token: this.token, timeoutMs });
  }

  private post<T>(route: string, body: object, timeoutMs?: number, signal?: AbortSignal): Promise<T> {
    return post(`tables/${encodeURIComponent(this.id)}${route}`, body, { token: this.token, timeoutMs, signal });
  }
}
