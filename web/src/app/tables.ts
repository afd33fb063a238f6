/** The tables at which this browser sits. No route lists tables, so this is the only way back to one. */
import { createTable, type TableRequest } from "../api/client";
import type { GameName, Seat, View } from "../api/types";
import { stored } from "./storage";

export interface KnownTable {
  id: string;
  token: string;
  /** How it stood when last seen. */
  seen?: { game: GameName; seats: Seat[]; moves: number; over: boolean; at: number };
}

/** Most recently played first. */
export const tables = stored<KnownTable[]>("tables", []);

export function tokenFor(id: string): string | undefined {
  return tables.peek().find((table) => table.id === id)?.token;
}

function putFirst(table: KnownTable): void {
  tables.value = [table, ...tables.peek().filter((other) => other.id !== table.id)];
}

export function remember(view: View): void {
  const { id, game, seats, moves, over } = view;
  const token = tokenFor(id);
  if (token) putFirst({ id, token, seen: { game, seats, moves: moves.length, over, at: Date.now() } });
}

export function forget(id: string): void {
  tables.value = tables.peek().filter((table) => table.id !== id);
}

export function keepToken(id: string, token: string): void {
  putFirst({ ...tables.peek().find((table) => table.id === id), id, token });
}

export function goTo({ id, token }: KnownTable): void {
  keepToken(id, token);
  location.hash = `#/table/${id}`;
}

export async function sitDown(request: TableRequest): Promise<void> {
  goTo(await createTable(request));
}
