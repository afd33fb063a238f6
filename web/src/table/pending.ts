/** Requests that the host has not answered yet. They are stored, so a reload with no connection loses no move. */
import * as v from "valibot";
import { problemOf, TEMPORARY } from "../host/client";
import type { TableApi } from "../host/tables";
import type { Problem } from "../host/types";
import { randomId } from "../lib/random";
import { storedList } from "../lib/storage";

const PendingRequest = v.object({
  key: v.string(),
  table: v.string(),
  action: v.picklist(["moves", "touch"]),
  body: v.looseObject({ version: v.optional(v.number()) }),
});
type PendingRequest = v.InferOutput<typeof PendingRequest>;

const pendingRequests = storedList("outbox", PendingRequest);

function drop(key: string): void {
  pendingRequests.value = pendingRequests.peek().filter((request) => request.key !== key);
}

/** Stores a request until the returned function is called. */
export function savePending(table: string, action: "moves" | "touch", body: object): () => void {
  const key = randomId();
  pendingRequests.value = [...pendingRequests.peek(), { key, table, action, body: { ...body } }];
  return () => drop(key);
}

export function pendingFor(table: string): PendingRequest[] {
  return pendingRequests.peek().filter((request) => request.table === table);
}

export function dropPending(table: string): void {
  for (const { key } of pendingFor(table)) drop(key);
}

/** Readdresses requests to a new table, whose version 0 is the old table's `version`. Earlier ones are already in it. */
export function movePending(requests: PendingRequest[], table: string, version: number): void {
  for (const { key, action, body } of requests) {
    const ahead = (body.version ?? version) - version;
    if (ahead >= 0) savePending(table, action, { ...body, version: ahead });
    drop(key);
  }
}

/** Sends the requests that were stored before a reload. Returns the first refusal, if there is one. */
export async function resendPending(table: string, api: TableApi): Promise<Problem | null> {
  let refusal: Problem | null = null;
  for (const { key, action, body } of pendingFor(table)) {
    try {
      if (!refusal) await api.change(action, body);
    } catch (error) {
      if ([...TEMPORARY, "server-error"].includes(problemOf(error).reason)) throw error;
      refusal = problemOf(error);
    }
    drop(key);
  }
  return refusal;
}
