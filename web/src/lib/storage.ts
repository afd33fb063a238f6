/** Values kept in `localStorage`. If it is blocked, full or damaged, the page uses the default and keeps working. */
import { effect, signal, type Signal } from "@preact/signals";
import * as v from "valibot";

export const PREFIX = "teeter.";

/** Milliseconds since 1970, within the range that a date can show. */
export const Timestamp = v.pipe(
  v.number(),
  v.check((ms) => !isNaN(new Date(ms).getTime())),
);

function parse<T>(schema: v.GenericSchema<unknown, T>, fallback: T, read: () => string | null): T {
  try {
    return v.parse(schema, JSON.parse(read() ?? ""));
  } catch {
    return fallback;
  }
}

/** A signal that outlives a reload and follows changes made in other tabs. */
export function stored<T>(key: string, schema: v.GenericSchema<unknown, T>, fallback: NoInfer<T>): Signal<T> {
  const state = signal(parse(schema, fallback, () => localStorage.getItem(PREFIX + key)));
  let known = JSON.stringify(state.value);
  effect(() => {
    const text = JSON.stringify(state.value);
    if (text === known) return;
    known = text;
    try {
      localStorage.setItem(PREFIX + key, text);
    } catch {
      // The value lasts until the page closes.
    }
  });
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key !== PREFIX + key) return;
    const value = parse(schema, fallback, () => event.newValue);
    known = JSON.stringify(value);
    state.value = value;
  });
  return state;
}

function soundItems<T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> {
  return v.pipe(
    v.array(v.fallback(v.nullable(item), null)),
    v.transform((all) => all.filter((each) => each !== null)),
  );
}

/** A stored list that drops a damaged item and keeps the others. */
export function storedList<T>(key: string, item: v.GenericSchema<unknown, T>): Signal<T[]> {
  return stored(key, soundItems(item), []);
}

export function storedFlag(key: string, fallback: boolean): Signal<boolean> {
  return stored(key, v.boolean(), fallback);
}

/** How a value from a backup joins the one on this device. screens/backup/values.ts lists every rule. */
export interface MergeRule {
  /** A `*` stands for any id. */
  key: string;
  /** The value as the page reads it, without its damaged parts. */
  clean(value: unknown): unknown;
  /** Throws if the value from the backup is damaged. */
  merge(own: unknown, restored: unknown): unknown;
}

export function mergeRule<T>(
  key: string,
  schema: v.GenericSchema<unknown, T>,
  empty: NoInfer<T>,
  merge: (own: T, restored: T) => T,
  lenient = schema,
): MergeRule {
  const clean = (value: unknown): T => v.parse(v.fallback(lenient, empty), value);
  return { key, clean, merge: (own, restored) => merge(clean(own), v.parse(schema, restored)) };
}

export function listRule<T>(
  key: string,
  item: v.GenericSchema<unknown, T>,
  merge: (own: T[], restored: T[]) => T[],
): MergeRule {
  return mergeRule(key, v.array(item), [], merge, soundItems(item));
}

/** The own items, and then the new ones. `join` makes one item of two that have the same id. */
export function unite<T>(own: T[], restored: T[], idOf: (item: T) => unknown, join: (own: T, restored: T) => T): T[] {
  const items = new Map<unknown, T>();
  for (const item of [...own, ...restored]) {
    const known = items.get(idOf(item));
    items.set(idOf(item), known ? join(known, item) : item);
  }
  return [...items.values()];
}
