/** The class file, which is both the teacher's key and her backup. docs/programmers/records.md has its format. */
import * as v from "valibot";
import { getBackup, restoreClass } from "../../host/teaching";
import { ApiError } from "../../host/transport";
import type { ClassBackup, Restored, Roster } from "../../host/types";
import { BACKUP_NAME, CLASS_FILE_NAME, dated, decode, MOST_MEGABYTES, parseJson, saveJson } from "../../lib/saving";
import { changeClass, saveClass, type TaughtClass } from "./taught";
import { titleOf } from "./words";

const FORMAT = 1;
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** A class with its teacher's key. The host checks the rest of the class when it is restored. */
export const KeyedClass = v.object({
  key: v.object({ id: v.pipe(v.string(), v.regex(/^[0-9a-f]{20}$/)), token: v.pipe(v.string(), v.regex(/^[\w-]+$/)) }),
  backup: v.custom<ClassBackup>((backup) =>
    v.is(v.object({ code: v.string(), joined: v.number(), pupils: v.array(v.object({})) }), backup),
  ),
});
export type KeyedClass = v.InferOutput<typeof KeyedClass>;

const ClassFile = v.object({
  ...KeyedClass.entries,
  saved_at: v.pipe(v.number(), v.safeInteger()),
  name: v.string(),
  names: v.record(v.pipe(v.string(), v.digits()), v.string()),
});
type ClassFile = v.InferOutput<typeof ClassFile>;

/** `reason` is the end of a `teach.problem.` key. */
function refusal(reason: string): ApiError {
  return new ApiError({ reason, message: reason });
}

export async function saveClassFile(mine: TaughtClass): Promise<void> {
  const { id, token, name = "", labels: names } = mine;
  const [at, backup] = [Date.now(), await getBackup(mine)];
  const content: ClassFile = { key: { id, token }, saved_at: at, name, names, backup };
  const stem = `teeter-${titleOf(mine).replace(/[^\p{L}\d]+/gu, "-")}`;
  saveJson(dated(stem, "json"), { format: `${CLASS_FILE_NAME} ${FORMAT}`, ...content });
  changeClass(id, () => ({ filed: { at, joined: backup.joined } }));
}

export async function readClassFile(file: Blob): Promise<ClassFile> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw refusal("file-too-large");
  const text = await file
    .arrayBuffer()
    .then((bytes) => decode(new Uint8Array(bytes)))
    .catch(() => Promise.reject(refusal("file-unreadable")));
  if (!text) throw refusal("file-empty");
  const content = parseJson(text);
  if (content === undefined && text.includes(CLASS_FILE_NAME)) throw refusal("file-damaged");
  const format = v.is(v.object({ format: v.string() }), content) ? content.format : "";
  if (format.startsWith(BACKUP_NAME)) throw refusal("file-is-backup");
  if (!format.startsWith(CLASS_FILE_NAME)) throw refusal("file-other");
  const number = Number(format.slice(CLASS_FILE_NAME.length));
  if (number > FORMAT) throw refusal("file-newer");
  if (number !== FORMAT || !v.is(ClassFile, content)) throw refusal("file-damaged");
  return content;
}

/** Merges the file into this host and this browser. Where names differ, the later ones stay. */
export async function openClassFile(file: Blob): Promise<Restored & { id: string }> {
  const { key, saved_at: at, name, names, backup } = await readClassFile(file);
  const restored = await restoreClass(key, backup).catch((error: unknown) => {
    const reason = error instanceof ApiError ? error.problem.reason : "";
    throw reason === "bad-request" || reason === "bad-token" ? refusal("file-damaged") : error;
  });
  const filed = Object.fromEntries(Object.entries(names).filter(([number]) => !restored.skipped.includes(+number)));
  saveClass({ ...key, code: backup.code });
  changeClass(key.id, (own) => {
    const isLater = at >= Math.max(own.changedAt ?? 0, own.filed?.at ?? 0);
    return isLater
      ? { ...key, name, labels: { ...own.labels, ...filed }, filed: { at, joined: backup.joined } }
      : { ...key, name: own.name || name, labels: { ...filed, ...own.labels } };
  });
  return { ...restored, id: key.id };
}

/** Why the teacher should save the class file now, if she should. */
export function reasonToSave(
  { filed, changedAt = 0 }: Pick<TaughtClass, "filed" | "changedAt">,
  { joined, pupils }: Pick<Roster, "joined" | "pupils">,
  now: number,
): "never" | "changed" | "answers" | null {
  if (!filed) return "never";
  if (changedAt > filed.at || joined > filed.joined) return "changed";
  const answered = pupils.some(({ figures, active_at }) => figures.doing && active_at * 1000 > filed.at);
  return answered && now - filed.at >= WEEK_MS ? "answers" : null;
}
