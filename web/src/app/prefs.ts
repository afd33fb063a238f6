import { computed, signal } from "@preact/signals";
import { stored, storedChoice } from "./storage";

export const muted = stored("muted", false);
export const prefersFlat = stored("flat", false);
/** Set when the browser turns out to have no WebGL. */
export const noWebGl = signal(false);
export const flat = computed(() => prefersFlat.value || noWebGl.value);

/** Hints show until a first game of that kind has ended. */
export const hints = { stacko: stored("hints.stacko", true), angles: stored("hints.angles", true) };
/** Whether solo Angles says if a perfect tower is still possible. */
export const watchesPerfect = stored("angles.perfect", false);
export const anglesStyle = storedChoice("angles.style", ["guided", "book"], "guided");

export function reducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
