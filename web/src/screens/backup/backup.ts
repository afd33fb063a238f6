/** Saves all that the device holds as one file, and merges such a file into it. */
import { isDeviceTable } from "../../host/client";
import { readAll, type Entries } from "../../host/device/database";
import { mergeTables, storeTables, tableRows, type RestoredTable } from "../../host/device/tables";
import { ON_DEVICE } from "../../host/device/transport";
import { ApiError } from "../../host/transport";
import { dated, MOST_MEGABYTES, saveFile } from "../../lib/saving";
import { language, setLanguage, t } from "../../lib/texts";
import { tablesRule, type KnownTable } from "../../table/knownTables";
import { readClasses, restoreClasses } from "./classes";
import { BackupError, readBackup, writeBackup, type Values } from "./file";
import { mergeValues, readValues, writeValues } from "./values";

const readRows = async (): Promise<Entries> => ("indexedDB" in globalThis ? readAll() : {});

export async function save(): Promise<string> {
  const classes = await readClasses();
  // The rows come from one transaction, and the values are read as soon as it ends.
  const rows = tableRows(await readRows());
  saveFile(dated("teeter-backup", "json"), writeBackup({ values: readValues(), rows, classes }));
  return t("backup.saved");
}

/** Like `mergeValues`, but the list of tables gains only those of the device's that are really restored. */
function mergeWithTables(own: Values, restored: Values, tables: RestoredTable[]): Map<string, string> {
  const { key } = tablesRule;
  const listIn = (values: Values) => tablesRule.clean(values[key]) as KnownTable[];
  const listed = listIn(restored);
  const added = tables.map(({ id, from, summary }) => {
    const known = listed.find((table) => table.id === from);
    return { ...known, id, token: ON_DEVICE, seen: { ...summary, at: known?.seen?.at ?? Date.now() } };
  });
  return mergeValues(
    { ...own, [key]: listIn(own).filter(({ id }) => !added.some((table) => table.id === id)) },
    { ...restored, [key]: [...listed.filter(({ id }) => !isDeviceTable(id)), ...added] },
  );
}

/** Nothing is written until the whole file has been checked. */
export async function restore(file: Blob): Promise<string> {
  const { values, rows, classes = [] } = await readBackup(file);
  // This finds a damaged value before Python is started for the games.
  mergeValues({}, values);
  const ownRows = Object.keys(rows).length ? await readRows() : {};
  const tables = await mergeTables(ownRows, rows);
  const changes = mergeWithTables(readValues(), values, tables);
  await writeValues(changes, async () => {
    if (!(await storeTables(tables, ownRows))) throw new BackupError("busy");
  });
  await setLanguage(language.peek());
  const { changed, failed } = await restoreClasses(classes);
  if (failed.length) return t("backup.class-failed", { names: failed.join(", ") });
  return t(changes.size || tables.length || changed ? "backup.restored" : "backup.nothing-new");
}

/** The sentence for an error from `save` or `restore`. */
export function explainFailure(error: unknown): string {
  if (error instanceof BackupError) return t(`backup.${error.reason}`, { part: error.part, limit: MOST_MEGABYTES });
  if (error instanceof ApiError) {
    const { reason } = error.problem;
    if (reason === "bad-backup") return t("backup.damaged-game");
    return t(reason === "old-browser" ? "backup.old-browser" : "backup.not-loaded");
  }
  return t(error instanceof DOMException && error.name === "QuotaExceededError" ? "backup.full" : "backup.failed");
}
