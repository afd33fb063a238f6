/** Answers each line of JSON on standard input with a trial's result. `benchmarks/hands.py` asks. */
import { init } from "@dimforge/rapier3d-deterministic-compat";
import { createInterface } from "node:readline";
import { TRIALS, type Trial } from "./trials";

await init();
for await (const line of createInterface({ input: process.stdin })) {
  const { kind, ...trial } = JSON.parse(line) as Trial & { kind: keyof typeof TRIALS };
  console.log(JSON.stringify(TRIALS[kind](trial)));
}
