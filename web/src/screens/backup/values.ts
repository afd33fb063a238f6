/** Reads, merges and writes all the values in `localStorage` together. */
import { bestsRule } from "../../games/stacko/best";
import { parseJson } from "../../lib/saving";
import { PREFIX, type MergeRule } from "../../lib/storage";
import { tablesRule } from "../../table/knownTables";
import { folderRule } from "../pupil/folders";
import { pupilsRule } from "../pupil/released";
import { taughtRule } from "../classes/taught";
import { attemptsRule } from "../learn/progress";
import { shownRule, solvedRule, unfinishedRule } from "../puzzles/progress";
import { BackupError, type Values } from "./file";

/** A value with no rule is a preference. It is restored only if the device has none, and is checked when it is read. */
const RULES = [
  tablesRule,
  attemptsRule,
  solvedRule,
  shownRule,
  unfinishedRule,
  bestsRule,
  taughtRule,
  pupilsRule,
  folderRule,
];

/** Unsent requests or a seat would act for someone who did not ask, and copies of a server's games would be out of date. */
const NEVER_RESTORED = ["outbox", "joining", "copies", "pupil.seat"];

function ruleFor(key: string): MergeRule | undefined {
  return RULES.find((rule) => rule.key === key.replace(/\.[^.]+\./, ".*."));
}

export function readValues(): Values {
  const values = new Map<string, unknown>();
  for (const name of Object.keys(localStorage).sort()) {
    const [key, value] = [name.slice(PREFIX.length), parseJson(localStorage.getItem(name) ?? "")];
    if (name.startsWith(PREFIX) && value !== undefined) values.set(key, ruleFor(key)?.clean(value) ?? value);
  }
  return Object.fromEntries(values);
}

/** The JSON text of each value that a backup changes. Throws a BackupError. */
export function mergeValues(own: Values, restored: Values): Map<string, string> {
  const changes = new Map<string, string>();
  for (const [key, value] of Object.entries(restored)) {
    const rule = ruleFor(key);
    if (NEVER_RESTORED.includes(key) || (!rule && Object.hasOwn(own, key))) continue;
    try {
      const text = JSON.stringify(rule ? rule.merge(own[key], value) : value);
      if (!rule || text !== JSON.stringify(rule.clean(own[key]))) changes.set(key, text);
    } catch {
      throw new BackupError("damaged", key.slice(0, 40));
    }
  }
  return changes;
}

/** Writes the changes and then runs `commit`. If a write or `commit` fails, every value is put back. */
export async function writeValues(changes: Map<string, string>, commit: () => Promise<void>): Promise<void> {
  const before = new Map<string, string | null>();
  try {
    for (const [key, text] of changes) {
      const old = localStorage.getItem(PREFIX + key);
      localStorage.setItem(PREFIX + key, text);
      before.set(PREFIX + key, old);
    }
    await commit();
  } catch (error) {
    // In reverse order, each old value fits in the room that it had.
    for (const [name, old] of [...before].reverse()) {
      if (old === null) localStorage.removeItem(name);
      else localStorage.setItem(name, old);
    }
    throw error;
  }
  // The browser tells only the other tabs.
  for (const key of before.keys()) {
    dispatchEvent(Object.assign(new Event("storage"), { key, newValue: localStorage.getItem(key) }));
  }
}
