/** The part of a backup that holds the classes which live on this device. */
import { problemOf } from "../../host/client";
import { settings } from "../../host/settings";
import { getBackup, getOverview, restoreClass } from "../../host/teaching";
import type { KeyedClass } from "../classes/classFile";
import { taught } from "../classes/taught";

/** A server's classes stay on the server, and a backup has only their keys and names. */
export async function readClasses(): Promise<KeyedClass[]> {
  const classes: KeyedClass[] = [];
  for (const { id, token } of settings.server ? [] : taught.peek()) {
    try {
      classes.push({ key: { id, token }, backup: await getBackup({ id, token }) });
    } catch (error) {
      if (!["no-such-class", "bad-token"].includes(problemOf(error).reason)) throw error;
    }
  }
  return classes;
}

/** A class that cannot be restored holds up no other. `failed` has the names of such classes. */
export async function restoreClasses(classes: KeyedClass[]): Promise<{ changed: boolean; failed: string[] }> {
  const outcome = { changed: false, failed: [] as string[] };
  for (const { key, backup } of classes) {
    try {
      const before = await getOverview(key).catch(() => undefined);
      const { added } = await restoreClass(key, backup);
      outcome.changed ||= added > 0 || (before?.roster?.edited_at ?? -1) < backup.edited_at;
    } catch {
      outcome.failed.push(taught.peek().find(({ id }) => id === key.id)?.name || backup.code);
    }
  }
  return outcome;
}
