/** The tables for which this browser has a token. No route lists tables, so this is the only way back to one. */
import * as v from "valibot";
import { isDeviceTable } from "../host/client";
import { deviceSupported, ON_DEVICE } from "../host/device/transport";
import { BOT_LEVELS, GAME_NAMES, type View } from "../host/types";
import { listRule, storedList, Timestamp, unite } from "../lib/storage";
import { Looks } from "./players";

const Seen = v.object({
  game: v.picklist(GAME_NAMES),
  seats: v.array(v.object({ name: v.string(), bot: v.nullable(v.picklist(BOT_LEVELS)), open: v.boolean() })),
  players: v.fallback(v.optional(v.array(v.object({ person: v.number(), ...Looks.entries }))), undefined),
  moves: v.number(),
  over: v.boolean(),
  at: Timestamp,
});

/** `seen` is the table as this browser last saw it. If that is damaged, the token is still kept. */
const KnownTable = v.object({
  id: v.string(),
  token: v.string(),
  seen: v.fallback(v.optional(Seen), undefined),
  /** A game in class is opened from the class's own screen, and is not listed. */
  inClass: v.optional(v.boolean()),
});
export type KnownTable = v.InferOutput<typeof KnownTable>;

const MOST_IN_CLASS = 30;

const lastSeen = ({ seen }: KnownTable): number => seen?.at ?? 0;

function uniteTables(own: KnownTable[], restored: KnownTable[]): KnownTable[] {
  const all = unite(
    own,
    restored,
    ({ id }) => id,
    (first, second) => (lastSeen(second) > lastSeen(first) ? { ...first, seen: second.seen } : first),
  );
  return all.length > own.length ? all.sort((a, b) => lastSeen(b) - lastSeen(a)) : all;
}

export const tablesRule = listRule("tables", KnownTable, uniteTables);

/** Most recently played first. */
export const tables = storedList(tablesRule.key, KnownTable);

export function tokenFor(id: string): string | undefined {
  return isDeviceTable(id) ? ON_DEVICE : known(id)?.token;
}

function known(id: string): KnownTable | undefined {
  return tables.peek().find((table) => table.id === id);
}

function putFirst(table: KnownTable): void {
  tables.value = [table, ...tables.peek().filter((other) => other.id !== table.id)];
}

export function rememberTable(view: View): void {
  const { id, game, seats, players, moves, over } = view;
  const token = tokenFor(id);
  if (token)
    putFirst({ ...known(id), id, token, seen: { game, seats, players, moves: moves.length, over, at: Date.now() } });
}

const deviceTables = () => import("../host/device/tables");

/** A table on this device is deleted too. If that fails, it is listed again when the page next opens. */
export function forgetTable(id: string): void {
  tables.value = tables.peek().filter((table) => table.id !== id);
  if (!isDeviceTable(id)) return;
  deviceTables()
    .then(({ deleteTable }) => deleteTable(id))
    .catch(console.warn);
}

/** Lists the tables in the device's database that this list has lost. Python starts only if there are any. */
async function listLostTables(): Promise<void> {
  if ((await indexedDB.databases?.())?.length === 0) return;
  const { summaryOf, tableIds } = await deviceTables();
  for (const id of await tableIds()) {
    if (known(id)?.seen || known(id)?.inClass) continue;
    const summary = await summaryOf(id).catch(console.warn);
    if (!summary) continue;
    tables.value = uniteTables(tables.peek(), [{ id, token: ON_DEVICE, seen: { ...summary, at: Date.now() } }]);
  }
}

if (deviceSupported) listLostTables().catch(console.warn);

export function saveToken(id: string, token: string): void {
  putFirst({ ...known(id), id, token });
}

/** Nobody can remove these by hand, so the oldest go by themselves. */
export function saveClassTable(id: string, token: string): void {
  putFirst({ id, token, inClass: true });
  const inClass = tables.peek().filter((table) => table.inClass);
  for (const old of inClass.slice(MOST_IN_CLASS)) forgetTable(old.id);
}

export function openTable({ id, token }: KnownTable): void {
  saveToken(id, token);
  location.hash = `#/table/${id}`;
}
