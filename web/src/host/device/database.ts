/** The device's tables in IndexedDB: text by key. A root, such as `table/ID`, stands for every key under it too. */
import { openDB, type IDBPDatabase, type IDBPObjectStore } from "idb";

export type Entries = Record<string, string>;

type Schema = { rows: { key: string; value: string } };
type Rows<Mode extends IDBTransactionMode> = IDBPObjectStore<Schema, ["rows"], "rows", Mode>;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function inTransaction<Mode extends IDBTransactionMode, T>(
  mode: Mode,
  work: (rows: Rows<Mode>) => Promise<T>,
): Promise<T> {
  // Sites on one origin share their storage, so the name says whose it is.
  opened ??= openDB<Schema>("teeter", 1, { upgrade: (database) => void database.createObjectStore("rows") });
  try {
    // Without `strict`, a browser may report a write as done before it is on the disk.
    const transaction = (await opened).transaction("rows", mode, { durability: "strict" });
    try {
      return (await Promise.all([work(transaction.store), transaction.done]))[0];
    } catch (error) {
      // A transaction that the browser aborted knows the cause, such as a full quota. Any other must be undone here.
      if (transaction.error) throw transaction.error;
      transaction.abort();
      throw error;
    }
  } catch (error) {
    // A browser can close the connection at any time, as Safari does while the page is in the background.
    opened.then((database) => database.close()).catch(() => undefined);
    opened = undefined;
    throw error;
  }
}

async function entries(rows: Rows<"readonly">, range?: IDBKeyRange): Promise<Entries> {
  const [keys, texts] = await Promise.all([rows.getAllKeys(range), rows.getAll(range)]);
  return Object.fromEntries(keys.map((key, index) => [key, texts[index] ?? ""]));
}

function rangeOf(root: string): IDBKeyRange {
  // "0" is the character after "/".
  return IDBKeyRange.bound(root, `${root}0`, false, true);
}

export function allKeys(): Promise<string[]> {
  return inTransaction("readonly", (rows) => rows.getAllKeys());
}

export function readAll(): Promise<Entries> {
  return inTransaction("readonly", entries);
}

/** A root's entries as JSON, or the empty string if the root's own text is still `known`. */
export function read(root: string, known: string): Promise<string> {
  return inTransaction("readonly", async (rows) => {
    if (known && (await rows.get(root)) === known) return "";
    return JSON.stringify(await entries(rows, rangeOf(root)));
  });
}

/** Stores a JSON object of entries, all or none, if the root's own text is still `expected`. Null deletes. */
export function write(root: string, expected: string, writes: string): Promise<boolean> {
  return inTransaction("readwrite", async (rows) => {
    if (((await rows.get(root)) ?? "") !== expected) return false;
    const changes = Object.entries(JSON.parse(writes) as Record<string, string | null>);
    await Promise.all(changes.map(async ([key, text]) => (text === null ? rows.delete(key) : rows.put(text, key))));
    return true;
  });
}

export function remove(root: string): Promise<void> {
  return inTransaction("readwrite", (rows) => rows.delete(rangeOf(root)));
}

/** Replaces whole roots, all or none, if the own text of each is still as in `expected`. */
export function replace(roots: Map<string, Entries>, expected: Entries): Promise<boolean> {
  return inTransaction("readwrite", async (rows) => {
    for (const root of roots.keys()) if ((await rows.get(root)) !== expected[root]) return false;
    for (const [root, added] of roots) {
      await rows.delete(rangeOf(root));
      await Promise.all(Object.entries(added).map(async ([key, text]) => rows.put(text, key)));
    }
    return true;
  });
}
