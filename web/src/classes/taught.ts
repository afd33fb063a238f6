/** The classes that this browser teaches. The labels that a teacher gives to pupils are kept here and nowhere else. */
import { stored } from "../app/storage";
import type { Lesson } from "../learn/types";

export type Labels = Record<number, string>;

export interface Taught {
  id: string;
  token: string;
  code: string;
  lessons: Lesson[];
  /** When this browser first saw it. */
  at: number;
  labels: Labels;
}

/** Newest first. */
export const taught = stored<Taught[]>("classes.taught", []);

export function keepClass({ id, token, code, lessons }: Omit<Taught, "at" | "labels">): void {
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
    const labels = Object.entries({ ...known.labels, [number]: label }).filter(([, text]) => text);
    return { ...known, labels: Object.fromEntries(labels) };
  });
}
