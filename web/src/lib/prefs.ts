import { computed, signal } from "@preact/signals";
import { storedFlag } from "./storage";
import { runsWasm } from "./wasm";

export const muted = storedFlag("muted", false);
export const prefersFlat = storedFlag("flat", false);
/** Set when the browser turns out to have no WebGL. */
export const noWebGl = signal(false);
export const flat = computed(() => prefersFlat.value || noWebGl.value);
/** Why this browser can never play by hand, as the texts name it. */
export const noHands = computed(() => (!runsWasm ? "old" : noWebGl.value ? "no-3d" : undefined));

/** Whether to show tips for beginners. They stop when the player's first game of that kind has ended. */
export const showTips = { stacko: storedFlag("hints.stacko", true), angles: storedFlag("hints.angles", true) };

export function reducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
