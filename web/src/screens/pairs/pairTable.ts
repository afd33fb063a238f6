/** Finds the table at which two pupils were playing, or makes one with the teacher's settings. */
import { signal } from "@preact/signals";
import * as v from "valibot";
import { problemOf } from "../../host/client";
import { createTable } from "../../host/tables";
import type { Nickname, Pairs } from "../../host/types";
import { stored } from "../../lib/storage";
import { saveClassTable, tables } from "../../table/knownTables";
import { nameOf } from "../../lib/nicknames";
import { loadTable, type Opened } from "../table/TablePage";

/** `pupils` has their numbers, by person. `terms` tells whether the table is still the one that is asked for. */
const Kept = v.object({ id: v.string(), terms: v.string(), pupils: v.array(v.number()), seed: v.number() });
export type Kept = v.InferOutput<typeof Kept>;

async function make({ floors, side, hand }: Pairs, players: Nickname[], terms: string): Promise<Kept> {
  const { id, token } = await createTable({
    game: "angles",
    options: { floors: String(floors), side, hand },
    seats: players.map((pupil) => ({ name: nameOf(pupil) })),
  });
  saveClassTable(id, token);
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  return { id, terms, pupils: players.map(({ number }) => number), seed };
}

export async function openPairTable(
  settings: Pairs,
  players: Nickname[],
  storageKey: string,
  leave: () => void,
): Promise<{ table: Opened; kept: Kept }> {
  const { by_the_book, floors, side, hand } = settings;
  const terms = [by_the_book, floors, side, hand, ...players.map(({ number }) => number).sort()].join();
  const open = async (kept: Kept) => ({
    table: await loadTable(kept.id, undefined, { guided: !by_the_book, tips: signal(true), leave }),
    kept,
  });

  const last = stored(storageKey, v.nullable(Kept), null);
  const kept = last.peek();
  if (kept?.terms === terms && tables.peek().some(({ id }) => id === kept.id)) {
    try {
      return await open(kept);
    } catch (error) {
      if (problemOf(error).reason !== "no-such-table") throw error;
    }
  }
  const made = await make(settings, players, terms);
  last.value = made;
  return open(made);
}
