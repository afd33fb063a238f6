/** What this browser remembers. Storage may be blocked, full or damaged: the page then forgets, and plays on. */
import { effect, signal, type Signal } from "@preact/signals";

const PREFIX = "teeter.";

function parse<T>(text: string | null, fallback: T, fits: (value: unknown) => boolean): T {
  try {
    const value: unknown = JSON.parse(text ?? "");
    return fits(value) ? (value as T) : fallback;
  } catch {
    return fallback;
  }
}

function read(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** A signal that outlives a reload and follows changes made in other tabs. */
export function stored<T>(
  key: string,
  fallback: T,
  fits = (value: unknown) =>
    value !== null && typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback),
): Signal<T> {
  const state = signal(parse(read(key), fallback, fits));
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
    const value = parse(event.newValue, fallback, fits);
    known = JSON.stringify(value);
    state.value = value;
  });
  return state;
}

export function storedChoice<const T extends string>(key: string, choices: readonly T[], fallback: T): Signal<T> {
  return stored(key, fallback, (value) => choices.includes(value as T));
}
