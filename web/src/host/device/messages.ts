/** What the page and the device's worker say to each other. */
import type { Problem } from "../types";

/** Every tab and worker hears on this channel the id of each table that has changed. */
export const CHANGES = "teeter.tables";

export interface Start {
  python: string;
  book?: string;
}

export interface DeviceRequest {
  id: number;
  method: string;
  path: string;
  /** JSON text, or a file's bytes. */
  body?: string | Uint8Array;
  token?: string;
}

export type Outcome = { answer: unknown } | { problem: Problem };

export type FromWorker =
  /** How far Python has started, from 0 to 1. */
  | { progress: number }
  /** The outcome is JSON text. */
  | { id: number; outcome: string }
  /** Python cannot go on, and the worker must be replaced. */
  | { failed: "device-not-loaded" | "device-stopped"; cause: string };
