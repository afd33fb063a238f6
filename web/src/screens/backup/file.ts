/** The backup file. docs/programmers/records.md has its format. */
import * as v from "valibot";
import { BACKUP_NAME, CLASS_FILE_NAME, decode, encodingOf, MOST_MEGABYTES, parseJson } from "../../lib/saving";
import { KeyedClass } from "../classes/classFile";
import { attemptsRule } from "../learn/progress";
import { solvedRule } from "../puzzles/progress";

const FORMAT = 1;

export type Values = Record<string, unknown>;

export interface Backup {
  /** The values in `localStorage`, by their keys without the prefix. */
  values: Values;
  /** The rows of the device's tables, as JSON text. */
  rows: Record<string, string>;
  /** The classes that live on the device. */
  classes?: KeyedClass[];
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

export function mapValues<A, B>(object: Record<string, A>, change: (value: A, key: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

export function writeBackup({ values, rows, classes }: Backup): Blob {
  const content = { format: `${BACKUP_NAME} ${FORMAT}`, values, rows: mapValues(rows, parseJson), classes };
  const file = new Blob([`${JSON.stringify(content)}\n`], { type: "application/json" });
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new BackupError("too-much");
  return file;
}

function textOf(bytes: Uint8Array): string {
  try {
    return decode(bytes);
  } catch {
    const isOurs = new TextDecoder(encodingOf(bytes)).decode(bytes).includes(BACKUP_NAME);
    throw new BackupError(isOurs ? "encoding" : "not-backup");
  }
}

/** It also reads the files that the course and the puzzles export. Throws a BackupError. */
export async function readBackup(file: Blob): Promise<Backup> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new BackupError("too-large");
  const text = textOf(new Uint8Array(await file.arrayBuffer()));
  if (!text) throw new BackupError("empty");
  const whole = parseJson(text);
  // A file of several saved games has one on each line.
  const content = whole ?? parseJson(text.split("\n", 1)[0] ?? "");
  if (v.is(JsonObject, content) && "game" in content && "moves" in content) throw new BackupError("saved-game");
  if (whole === undefined && /Teeter backup|"attempts"|"solved"/.test(text)) throw new BackupError("cut");
  if (!v.is(JsonObject, whole)) throw new BackupError("not-backup");
  return fromJson(whole);
}

function fromJson({ format, values, rows, classes, attempts, solved, streak }: Values): Backup {
  if (format === 1 && attempts) return { values: { [attemptsRule.key]: attempts }, rows: {} };
  if (streak !== undefined && solved) return { values: { [solvedRule.key]: solved }, rows: {} };
  if (typeof format === "string" && format.startsWith(CLASS_FILE_NAME)) throw new BackupError("class-file");
  if (typeof format !== "string" || !format.startsWith(BACKUP_NAME)) throw new BackupError("not-backup");
  const number = Number(format.slice(BACKUP_NAME.length));
  if (number > FORMAT) throw new BackupError("newer");
  if (number !== FORMAT) throw new BackupError("damaged", "format");
  if (!v.is(JsonObject, values)) throw new BackupError("damaged", "values");
  if (!v.is(JsonObject, rows)) throw new BackupError("damaged", "rows");
  if (!v.is(v.optional(v.array(KeyedClass)), classes)) throw new BackupError("damaged", "classes");
  try {
    return { values, rows: mapValues(rows, (row) => JSON.stringify(row)), classes };
  } catch {
    // It is nested too deep to be written.
    throw new BackupError("damaged", "rows");
  }
}
