/** Lists, deletes and restores whole tables in the device's database. */
import type { View } from "../types";
import { allKeys, read, remove, replace, type Entries } from "./database";
import { CHANGES } from "./messages";
import { device } from "./transport";

/** What the first screen shows of a table. */
export type Summary = Pick<View, "game" | "seats" | "players" | "over"> & { moves: number };

/** A checked table from a backup. It has no `rows` if the device already holds all of its play. */
interface Merged {
  id: string;
  rows: Entries | null;
  summary: Summary;
}

export interface RestoredTable extends Merged {
  rows: Entries;
  /** Its id in the backup. */
  from: string;
}

const rootOf = (id: string): string => `table/${id}`;
const idOf = (key: string): string => key.split("/")[1] ?? "";

/** The database also holds classes. */
export function tableRows(rows: Entries): Entries {
  return Object.fromEntries(Object.entries(rows).filter(([key]) => !key.startsWith("class/")));
}

function byTable(rows: Entries): Map<string, Entries> {
  const tables = new Map<string, Entries>();
  for (const [key, text] of Object.entries(tableRows(rows))) {
    tables.set(idOf(key), Object.assign(tables.get(idOf(key)) ?? {}, { [key]: text }));
  }
  return tables;
}

function announce(ids: string[]): void {
  const changes = new BroadcastChannel(CHANGES);
  for (const id of ids) changes.postMessage(id);
  changes.close();
}

function merge(id: string, rows: Entries, held: Record<string, Entries>): Promise<Merged> {
  return device.request({ method: "POST", path: "backup", body: { id, rows, held } }) as Promise<Merged>;
}

export async function tableIds(): Promise<string[]> {
  return [...new Set((await allKeys()).filter((key) => key.startsWith(rootOf(""))).map(idOf))];
}

/** Unlike a request for the table's view, this starts no clock and no bot. */
export async function summaryOf(id: string): Promise<Summary> {
  return (await merge(id, JSON.parse(await read(rootOf(id), "")) as Entries, {})).summary;
}

export async function deleteTable(id: string): Promise<void> {
  await remove(rootOf(id));
  announce([id]);
}

/** The tables that a backup adds or takes further. It stores nothing. Each table is one request, so none is long. */
export async function mergeTables(own: Entries, restored: Entries): Promise<RestoredTable[]> {
  const [held, changed] = [byTable(own), new Map<string, RestoredTable>()];
  const codeOf = (id: string, rows: Entries) => /"code":"(\w+)"/.exec(rows[rootOf(id)] ?? "")?.[1];
  for (const [from, rows] of byTable(restored)) {
    // Every copy of a table has its code.
    const code = codeOf(from, rows);
    const copies = [...held].filter(([id, other]) => id === from || codeOf(id, other) === code);
    const merged = await merge(from, rows, Object.fromEntries(copies));
    if (!merged.rows) continue;
    held.set(merged.id, merged.rows);
    changed.set(merged.id, { ...merged, rows: merged.rows, from });
  }
  return [...changed.values()];
}

/** Stores all or none. False if one of the tables has changed since `own` was read. */
export async function storeTables(tables: RestoredTable[], own: Entries): Promise<boolean> {
  if (!tables.length) return true;
  const stored = await replace(new Map(tables.map(({ id, rows }) => [rootOf(id), rows])), own);
  if (stored) announce(tables.map(({ id }) => id));
  return stored;
}
