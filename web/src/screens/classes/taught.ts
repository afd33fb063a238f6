/** The classes that this browser teaches. The labels that a teacher gives to pupils are kept here and nowhere else. */
import * as v from "valibot";
import { listRule, storedList, Timestamp, unite } from "../../lib/storage";
import { LESSONS } from "../learn/lessons";

export type Labels = Record<number, string>;

const TaughtClass = v.object({
  id: v.string(),
  token: v.string(),
  code: v.string(),
  lessons: v.array(v.picklist(LESSONS)),
  /** When this browser first saw the class. */
  at: Timestamp,
  labels: v.fallback(v.record(v.string(), v.string()), {}),
});
export type TaughtClass = v.InferOutput<typeof TaughtClass>;

export const taughtRule = listRule("classes.taught", TaughtClass, (own, restored) =>
  unite(
    own,
    restored,
    ({ id }) => id,
    (first, second) => ({ ...first, labels: { ...second.labels, ...first.labels } }),
  ).sort((a, b) => b.at - a.at),
);

/** Newest first. */
export const taught = storedList(taughtRule.key, TaughtClass);

export function saveClass({ id, token, code, lessons }: Omit<TaughtClass, "at" | "labels">): void {
  if (taught.peek().some((known) => known.id === id)) return;
  taught.value = [{ id, token, code, lessons, at: Date.now(), labels: {} }, ...taught.peek()];
}

export function forgetClass(id: string): void {
  taught.value = taught.peek().filter((known) => known.id !== id);
}

/** An empty label is deleted. */
export function setLabel(id: string, number: number, label: string): void {
  taught.value = taught.peek().map((known) => {
    if (known.id !== id) return known;
    const labels = Object.entries<string>({ ...known.labels, [number]: label }).filter(([, text]) => text);
    return { ...known, labels: Object.fromEntries(labels) };
  });
}
