/** The backup file. docs/programmers/records.md has its format. */
import * as v from "valibot";
import { encodingOf } from "../../lib/saving";
import { attemptsRule } from "../learn/progress";
import { solvedRule } from "../puzzles/progress";

const FORMAT = 1;
// The name is part of the format, so a reader of saved games names the file when it refuses it.
const NAME = "Teeter backup";
export const MOST_MEGABYTES = 100;

export type Values = Record<string, unknown>;

export interface Backup {
  /** The values in `localStorage`, by their keys without the prefix. */
  values: Values;
  /** The rows of the device's database, as JSON text. */
  rows: Record<string, string>;
}

/** `reason` is the end of a key in backup.json. */
export class BackupError extends Error {
  constructor(
    readonly reason: string,
    readonly part = "",
  ) {
    super(reason);
  }
}

const JsonObject = v.custom<Values>((value) => typeof value === "object" && value !== null && !Array.isArray(value));

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function mapValues<A, B>(object: Record<string, A>, change: (value: A, key: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

export function writeBackup({ values, rows }: Backup): Blob {
  const content = { format: `${NAME} ${FORMAT}`, values, rows: mapValues(rows, parseJson) };
  const file = new Blob([`${JSON.stringify(content)}\n`], { type: "application/json" });
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new BackupError("too-much");
  return file;
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    // With `stream`, a file that is cut inside a character is reported as cut.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true }).trim();
  } catch {
    throw new BackupError(new TextDecoder(encoding).decode(bytes).includes(NAME) ? "encoding" : "not-backup");
  }
}

/** It also reads the files that the course and the puzzles export. Throws a BackupError. */
export async function readBackup(file: Blob): Promise<Backup> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new BackupError("too-large");
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (!text) throw new BackupError("empty");
  const whole = parseJson(text);
  // A file of several saved games has one on each line.
  const content = whole ?? parseJson(text.split("\n", 1)[0] ?? "");
  if (v.is(JsonObject, content) && "game" in content && "moves" in content) throw new BackupError("saved-game");
  if (whole === undefined && /Teeter backup|"attempts"|"solved"/.test(text)) throw new BackupError("cut");
  if (!v.is(JsonObject, whole)) throw new BackupError("not-backup");
  return fromJson(whole);
}

function fromJson({ format, values, rows, attempts, solved, streak }: Values): Backup {
  if (format === 1 && attempts) return { values: { [attemptsRule.key]: attempts }, rows: {} };
  if (streak !== undefined && solved) return { values: { [solvedRule.key]: solved }, rows: {} };
  if (typeof format !== "string" || !format.startsWith(NAME)) throw new BackupError("not-backup");
  const number = Number(format.slice(NAME.length));
  if (number > FORMAT) throw new BackupError("newer");
  if (number !== FORMAT) throw new BackupError("damaged", "format");
  if (!v.is(JsonObject, values)) throw new BackupError("damaged", "values");
  if (!v.is(JsonObject, rows)) throw new BackupError("damaged", "rows");
  try {
    return { values, rows: mapValues(rows, (row) => JSON.stringify(row)) };
  } catch {
    // It is nested too deep to be written.
    throw new BackupError("damaged", "rows");
  }
}
