/** Makes a table with the bots that its host can run. */
import { createTable, nearestLevel } from "../host/tables";
import type { NewTable, TableRequest } from "../host/types";
import { t } from "../lib/texts";
import { openTable } from "./knownTables";

/** The sentences with which a table is to open, by the table's id. */
export const openingNotes = new Map<string, string[]>();

export async function makeTable(request: TableRequest, notes: string[] = []): Promise<NewTable> {
  const options = (request.record?.options ?? request.options ?? {}) as Record<string, unknown>;
  const seats = request.seats?.map((seat) => (seat.bot ? { ...seat, bot: nearestLevel(seat.bot, options) } : seat));
  const weaker = seats?.some(({ bot }, seat) => bot !== request.seats?.[seat]?.bot);
  const made = await createTable({ ...request, seats });
  openingNotes.set(made.id, weaker ? [...notes, t("device.medium-plays")] : notes);
  return made;
}

/** Opens the new table, unless the player has left this screen while it was being made. */
export async function openNewTable(request: TableRequest): Promise<void> {
  let left = false;
  const leave = (): void => void (left = true);
  addEventListener("hashchange", leave);
  const made = await makeTable(request).finally(() => removeEventListener("hashchange", leave));
  if (!left) openTable(made);
}
