/** Keeps a copy of each one-device game on a server, so that it can go on here while the server is away. */
import * as v from "valibot";
import { onDevice, problemOf } from "../host/client";
import type { GameRecord, NewTable, TableRequest, View } from "../host/types";
import { storedList } from "../lib/storage";
import { t } from "../lib/texts";
import { saveToken, tables } from "./knownTables";
import { makeTable } from "./newTable";
import { movePending, pendingFor } from "./pending";
import { isShared } from "./seating";
import type { Session } from "./session";

const MOST_COPIES = 20;

/** The device's host checks the record and the request, as it does a saved file. */
const Copy = v.object({
  id: v.string(),
  gameNumber: v.number(),
  /** As the server last gave it. It may have fewer moves than the game has. */
  record: v.looseObject({ moves: v.array(v.string()) }),
  /** Whether the record's hidden cards were drawn anew. */
  shuffled: v.boolean(),
  version: v.number(),
  moves: v.array(v.string()),
  /** The seats, the clock and the half-made move. */
  request: v.looseObject({}),
});
type Copy = v.InferOutput<typeof Copy>;

/** Most recently played first. */
const copies = storedList("copies", Copy);

export function copyOf(id: string): Copy | undefined {
  return copies.value.find((copy) => copy.id === id);
}

function replaceCopy(id: string, copy?: Copy): void {
  const others = copies.peek().filter((other) => other.id !== id);
  copies.value = copy ? [copy, ...others].slice(0, MOST_COPIES) : others;
}

function canGoOnAlone(view: View): boolean {
  return !view.over && view.you.length > 0 && !isShared(view);
}

/** Follows a server's table until the returned function is called. */
export function keepCopy({ api, game, latest }: Session): () => void {
  let following = true;

  function store(view: View, record: Copy["record"]): void {
    const { id, game_number: gameNumber, version, moves } = view;
    const seats = view.seats.map(({ name, bot }) => (bot ? { bot } : { name }));
    const request: TableRequest = { seats, clock: view.clock?.seconds, turn: game.turnOf?.(view) };
    const shuffled = !view.over && !!game.hidesCards?.(view);
    replaceCopy(id, { id, gameNumber, record, shuffled, version, moves, request: { ...request } });
  }

  async function update(view: View): Promise<void> {
    const kept = copies.peek().find(({ id, gameNumber }) => id === view.id && gameNumber === view.game_number);
    if (!canGoOnAlone(view)) return replaceCopy(view.id);
    if (kept) store(view, kept.record);
    // A deal is fetched once. Piles are fetched after each move, since a move turns a card up.
    if (kept && (!kept.shuffled || kept.record.moves.length === view.moves.length)) return;
    const record: GameRecord = await api.copy();
    if (following && latest.peek() === view) store(view, { ...record, motion: undefined, end: undefined });
  }

  // If the copy cannot be fetched, the next view tries again.
  const stop = latest.subscribe((view) => void update(view).catch(console.warn));
  return () => {
    following = false;
    stop();
  };
}

/** Makes a table on this device from a copy, and opens it in place of the server's. */
export async function goOnHere({ id, record, shuffled, version, moves, request }: Copy): Promise<void> {
  const unsent = pendingFor(id);
  const notes = [t("device.carried"), ...(shuffled ? [t("device.shuffled")] : [])];
  onDevice.value = true;
  let made: NewTable;
  try {
    made = await makeTable({ ...request, record: { ...record, moves } }, notes);
    movePending(unsent, made.id, version);
  } catch (error) {
    // The last moves may have used cards that lie elsewhere in the shuffled piles.
    if (!shuffled || problemOf(error).reason !== "bad-record") throw error;
    made = await makeTable({ ...request, record }, [...notes, t("device.moves-missing")]);
  }
  saveToken(made.id, made.token);
  // The server's table leaves the list. Its token stays, so its link still works.
  tables.value = tables.peek().map((table) => (table.id === id ? { ...table, seen: undefined } : table));
  replaceCopy(id);
  location.replace(`#/table/${made.id}`);
}
