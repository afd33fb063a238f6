import { signal } from "@preact/signals";

/** How long a hurried pause still lasts, so that a loop of pauses does not spin. */
const HURRIED_MS = 30;

/** Set from a tap during a bot's turn until a person's turn is on screen. */
export const hurried = signal(false);

/** Resolves after `ms`, whatever happens. */
export function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A pause in what the screen shows. It ends early when the player hurries it. */
export function sleep(ms: number): Promise<void> {
  let stop: () => void;
  return new Promise<void>((resolve) => {
    setTimeout(resolve, ms);
    stop = hurried.subscribe((on) => on && setTimeout(resolve, HURRIED_MS));
  }).then(() => stop());
}
