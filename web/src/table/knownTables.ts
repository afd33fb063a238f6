/** The tables for which this browser has a token. No route lists tables, so this is the only way back to one. */
import * as v from "valibot";
import { isDeviceTable } from "../host/client";
import { ON_DEVICE } from "../host/device/transport";
import { createTable } from "../host/tables";
import { BOT_LEVELS, GAME_NAMES, type TableRequest, type View } from "../host/types";
import { storedList, Timestamp } from "../lib/storage";

const Seen = v.object({
  game: v.picklist(GAME_NAMES),
  seats: v.array(v.object({ name: v.string(), bot: v.nullable(v.picklist(BOT_LEVELS)), open: v.boolean() })),
  moves: v.number(),
  over: v.boolean(),
  at: Timestamp,
});

/** `seen` is the table as this browser last saw it. If that is damaged, the token is still kept. */
const KnownTable = v.object({ id: v.string(), token: v.string(), seen: v.fallback(v.optional(Seen), undefined) });
export type KnownTable = v.InferOutput<typeof KnownTable>;

/** Most recently played first. */
export const tables = storedList("tables", KnownTable);

export function tokenFor(id: string): string | undefined {
  return isDeviceTable(id) ? ON_DEVICE : tables.peek().find((table) => table.id === id)?.token;
}

function putFirst(table: KnownTable): void {
  tables.value = [table, ...tables.peek().filter((other) => other.id !== table.id)];
}

export function rememberTable(view: View): void {
  const { id, game, seats, moves, over } = view;
  const token = tokenFor(id);
  if (token) putFirst({ id, token, seen: { game, seats, moves: moves.length, over, at: Date.now() } });
}

export function forgetTable(id: string): void {
  tables.value = tables.peek().filter((table) => table.id !== id);
}

export function saveToken(id: string, token: string): void {
  putFirst({ ...tables.peek().find((table) => table.id === id), id, token });
}

export function openTable({ id, token }: KnownTable): void {
  saveToken(id, token);
  location.hash = `#/table/${id}`;
}

export async function openNewTable(request: TableRequest): Promise<void> {
  openTable(await createTable(request));
}
