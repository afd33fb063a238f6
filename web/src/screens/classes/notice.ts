/** A sentence about what has just been done to a class. It outlives a change of screen, until she closes it. */
import { signal } from "@preact/signals";

export const notice = signal<{ id: string; text: string } | null>(null);
