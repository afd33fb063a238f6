/** What a class's teacher asks of the host. Each change is answered with the class as it then is. */
import { get, post } from "./client";
import type { ClassBackup, NewClass, Nickname, Overview, Received, Restored, Roster, Switches, Work } from "./types";

export interface TeacherKey {
  id: string;
  token: string;
}

/** Only a device takes hand-ins, so OpenAPI does not describe this. `batch` is the same for all parts of one. */
export type HandedIn = Received & Nickname & Record<"answers" | "batch" | "part" | "parts", number>;

const BACKUP_MS = 120_000;

function change({ id, token }: TeacherKey, route: string, body: object = {}): Promise<Overview> {
  return post(`classes/${id}/${route}`, body, { token });
}

export function createClass(language: Roster["language"], pupils: number): Promise<NewClass> {
  return post("rosters", { language, pupils });
}

export function getOverview({ id, token }: TeacherKey, since?: number): Promise<Overview> {
  return get(`classes/${id}/overview${since === undefined ? "" : `?since=${since}`}`, { token });
}

/** The new pupils get the numbers after the roster's `joined`, up to this one. */
export function addPupils(key: TeacherKey, upTo: number): Promise<Overview> {
  return change(key, "roster", { up_to: upTo });
}

export function replaceCard(key: TeacherKey, number: number): Promise<Overview> {
  return change(key, `pupils/${number}/card`);
}

export function setOwnSwitches(key: TeacherKey, number: number, switches: Switches | null): Promise<Overview> {
  return change(key, `pupils/${number}/switches`, { switches });
}

export function setRemoved(key: TeacherKey, number: number, removed: boolean): Promise<Overview> {
  return change(key, `pupils/${number}/remove`, { removed });
}

/** A number one past the last makes a new assignment. With `give`, it becomes the one that pupils see. */
export function assign(key: TeacherKey, number: number, work: Work | null, give: boolean): Promise<Overview> {
  return change(key, "assignments", { number, work, give });
}

export function startUnit(key: TeacherKey): Promise<Overview> {
  return change(key, "unit");
}

export function takeHandIn({ id, token }: TeacherKey, link: string): Promise<HandedIn> {
  return post(`classes/${id}/hand-ins`, { link }, { token });
}

export function erasePupil({ id, token }: TeacherKey, number: number): Promise<unknown> {
  return post(`classes/${id}/pupils/${number}/erase`, {}, { token });
}

export function eraseClass({ id, token }: TeacherKey): Promise<unknown> {
  return post(`classes/${id}/erase`, {}, { token });
}

export function getBackup({ id, token }: TeacherKey): Promise<ClassBackup> {
  return get(`classes/${id}/backup`, { token, timeoutMs: BACKUP_MS });
}

/** Sends one pupil at a time, since a whole class can be larger than a request may be. It is safe to repeat. */
export async function restoreClass({ id, token }: TeacherKey, backup: ClassBackup): Promise<Restored> {
  const restored: Restored = { added: 0, skipped: [] };
  const withoutAnswers = backup.pupils.map((pupil) => ({ ...pupil, answers: [] }));
  for (const pupils of [withoutAnswers, ...backup.pupils.map((pupil) => [pupil])]) {
    const { added, skipped } = await post<Restored>(`classes/${id}/restore`, { ...backup, pupils }, { token });
    restored.added += added;
    restored.skipped = [...new Set([...restored.skipped, ...skipped])];
  }
  return restored;
}
