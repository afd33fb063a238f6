/** The progress and options of the learner who takes the course alone, as this browser stores them. */
import { effect } from "@preact/signals";
import { stored, storedList } from "../../lib/storage";
import { Attempt, Count, DEFAULT_SWITCHES, StoredSwitches } from "./lessons";
import { attemptsRule, placed, sameAnswer, uniteAttempts, withSwitches } from "./progress";

/** How long it may take a tab to hear of another's write. */
const HEARD_WITHIN_MS = 3000;

const newSeed = (): number => 1 + Math.floor(Math.random() * 2 ** 29);

export const attempts = storedList(attemptsRule.key, Attempt);
export const switches = stored("learn.switches", StoredSwitches, DEFAULT_SWITCHES);
export const seed = stored("learn.seed", Count, 0);
seed.value ||= newSeed();

effect(() => {
  if (attempts.value.some((attempt) => !attempt.switches))
    attempts.value = withSwitches(attempts.value, switches.peek());
});

function append(given: Attempt): void {
  const attempt = placed(attempts.value, given);
  if (attempt) attempts.value = [...attempts.value, attempt];
}

// Two tabs that waited for the connection write at the same moment, and one write replaces the other.
const justWritten = new Set<Attempt>();
addEventListener("storage", () => {
  if (!attempts.value.length) justWritten.clear();
  for (const own of justWritten) if (!attempts.value.some((other) => sameAnswer(other, own))) append(own);
});

export function record(attempt: Attempt): void {
  append(attempt);
  justWritten.add(attempt);
  setTimeout(() => justWritten.delete(attempt), HEARD_WITHIN_MS);
}

/** Returns how many of the attempts were new. */
export function load(loaded: Attempt[]): number {
  const before = attempts.value.length;
  attempts.value = uniteAttempts(attempts.value, withSwitches(loaded, switches.value));
  return attempts.value.length - before;
}

export function erase(): void {
  justWritten.clear();
  attempts.value = [];
  seed.value = newSeed();
}
