/** The file that holds a learner's progress. */
import * as v from "valibot";
import { dated, encodingOf, saveJson } from "../../lib/saving";
import { Attempt } from "./lessons";

const FORMAT = 1;
export const MOST_MEGABYTES = 5;

/** `reason` is the end of a key in learn.json. `number` counts the file's answers from 1. */
export class ProgressError extends Error {
  constructor(
    readonly reason: "too-large" | "empty" | "cut" | "backup" | "other" | "newer" | "damaged",
    readonly number = 0,
  ) {
    super(reason);
  }
}

export function saveProgress(attempts: Attempt[]): void {
  saveJson(dated("teeter-course", "json"), { format: FORMAT, attempts });
}

/** Throws a ProgressError. */
export async function readProgress(file: Blob): Promise<Attempt[]> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new ProgressError("too-large");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes).trim();
  if (!text) throw new ProgressError("empty");
  if (text.includes('"Teeter backup')) throw new ProgressError("backup");
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json.success) throw new ProgressError(text.includes("attempts") ? "cut" : "other");
  const content = json.output;
  if (v.is(v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)), attempts: v.unknown() }), content)) {
    throw new ProgressError("newer");
  }
  if (!v.is(v.object({ format: v.literal(FORMAT), attempts: v.array(v.unknown()) }), content)) {
    throw new ProgressError("other");
  }
  return content.attempts.map((attempt, index) => {
    const read = v.safeParse(Attempt, attempt);
    if (!read.success) throw new ProgressError("damaged", index + 1);
    return read.output;
  });
}
