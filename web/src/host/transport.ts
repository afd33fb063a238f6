/** The page's one interface to its host, which keeps the tables and knows the rules. */
import type { FromPage, Problem, TableEvent, View } from "./types";

export interface HostRequest {
  method: "GET" | "POST";
  /** A route without its `/api/`, such as `tables/ID?ply=3`. */
  path: string;
  token?: string;
  /** A `Blob` is sent as it is, and anything else as JSON. */
  body?: object;
  /** How long the answer may take, if that is longer than usual. */
  timeoutMs?: number;
  /** Gives the request up, so that a server can drop its work. */
  signal?: AbortSignal;
}

/** `full` means that the server has no room for another socket, and `gone` that the table no longer exists. */
export type Connection = "up" | "down" | "full" | "gone";

export interface TableListener {
  view(view: View): void;
  event(event: TableEvent): void;
  state(state: Connection): void;
}

export interface TableWatch {
  send(event: FromPage): void;
  close(): void;
}

/** A refusal is thrown as an `ApiError`. Any other error means that the host could not be reached. */
export interface Transport {
  request(request: HostRequest): Promise<unknown>;
  file(request: HostRequest): Promise<File>;
  watch(table: string, token: string | undefined, listener: TableListener): TableWatch;
}

export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}
