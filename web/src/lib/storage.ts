/** Values kept in `localStorage`. If it is blocked, full or damaged, the page uses the default and keeps working. */
import { effect, signal, type Signal } from "@preact/signals";
import * as v from "valibot";

const PREFIX = "teeter.";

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

/** A stored list that drops a damaged item and keeps the others. */
export function storedList<T>(key: string, item: v.GenericSchema<unknown, T>): Signal<T[]> {
  const items = v.array(v.fallback(v.nullable(item), null));
  return stored(
    key,
    v.pipe(
      items,
      v.transform((all) => all.filter((each) => each !== null)),
    ),
    [],
  );
}

export function storedFlag(key: string, fallback: boolean): Signal<boolean> {
  return stored(key, v.boolean(), fallback);
}
