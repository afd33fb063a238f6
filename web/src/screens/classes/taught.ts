/** The classes that this browser teaches. The names of a class and its pupils are kept here, and on no host. */
import * as v from "valibot";
import { listRule, storedList, Timestamp, unite } from "../../lib/storage";

export type Labels = Record<number, string>;

const HandIn = v.object({
  number: v.number(),
  batch: v.number(),
  parts: v.number(),
  /** The parts that have come in. */
  got: v.array(v.number()),
});
export type HandIn = v.InferOutput<typeof HandIn>;

const TaughtClass = v.object({
  id: v.string(),
  token: v.string(),
  code: v.string(),
  /** Only classes that were made with one plan have these. */
  lessons: v.optional(v.array(v.string())),
  /** When this browser first saw the class. */
  at: Timestamp,
  /** The pupils' names, by their numbers. */
  labels: v.fallback(v.record(v.string(), v.string()), {}),
  name: v.optional(v.string()),
  /** What the class was like when its class file was last saved or opened here. */
  filed: v.optional(v.object({ at: Timestamp, joined: v.number() })),
  /** When a name, a pupil or a card was last changed here. */
  changedAt: v.optional(Timestamp),
  /** Each pupil's latest hand-in, the newest first. */
  handIns: v.optional(v.array(HandIn)),
});
export type TaughtClass = v.InferOutput<typeof TaughtClass>;

export const taughtRule = listRule("classes.taught", TaughtClass, (own, restored) =>
  unite(
    own,
    restored,
    ({ id }) => id,
    (first, second) => ({ ...second, ...first, labels: { ...second.labels, ...first.labels } }),
  ).sort((a, b) => b.at - a.at),
);

/** Newest first. */
export const taught = storedList(taughtRule.key, TaughtClass);

/** If the class is known, it gains only the names that it lacks. */
export function saveClass(added: Pick<TaughtClass, "id" | "token" | "code"> & Partial<TaughtClass>): void {
  taught.value = taughtRule.merge(taught.peek(), [{ at: Date.now(), labels: {}, ...added }]) as TaughtClass[];
}

export function changeClass(id: string, change: (known: TaughtClass) => Partial<TaughtClass>): void {
  taught.value = taught.peek().map((known) => (known.id === id ? { ...known, ...change(known) } : known));
}

export function forgetClass(id: string): void {
  taught.value = taught.peek().filter((known) => known.id !== id);
}

/** An empty name is deleted. */
export function setNames(id: string, names: Labels): void {
  changeClass(id, ({ labels }) => ({
    labels: Object.fromEntries(Object.entries<string>({ ...labels, ...names }).filter(([, text]) => text)),
    changedAt: Date.now(),
  }));
}

export function markChanged(id: string): void {
  changeClass(id, () => ({ changedAt: Date.now() }));
}
