/** What this device keeps of each pupil: their work and every answer. A folder has a storage key of its own. */
import { signal } from "@preact/signals";
import * as v from "valibot";
import type { Activity, PupilWork, SignedIn } from "../../host/types";
import { randomId } from "../../lib/random";
import { mergeRule, PREFIX, unite } from "../../lib/storage";
import { LANGUAGES, type Language } from "../../lib/texts";
import { Attempt, Count, LESSONS, StoredSwitches } from "../learn/lessons";

const Activity = v.picklist<Activity[]>(["check", ...LESSONS, "pairs"]);
export const StoredLanguage = v.picklist(Object.keys(LANGUAGES) as Language[]);

export const StoredAssignment = v.object({
  number: Count,
  version: v.string(),
  work: v.object({
    lessons: v.array(v.picklist(LESSONS)),
    switches: StoredSwitches,
    check: v.boolean(),
    pairs: v.nullable(
      v.object({
        by_the_book: v.boolean(),
        floors: Count,
        side: StoredSwitches.entries.side,
        hand: v.picklist(["spread", "pile"]),
      }),
    ),
    week: v.nullable(Count),
  }),
  check: v.array(v.object({ lesson: v.picklist(LESSONS), level: Count, seed: Count })),
});

const Answer = v.object({
  ...Attempt.entries,
  lesson: Activity,
  assignment: Count,
  version: v.nullable(v.string()),
  /** In seconds. */
  at: v.nullable(Count),
  /** With no server, an answer is `received` once the pupil says that the teacher has it. */
  state: v.picklist(["unsent", "received", "refused"]),
});
export type Answer = v.InferOutput<typeof Answer>;

const Folder = v.object({
  classId: v.string(),
  pupil: v.string(),
  number: Count,
  animal: v.string(),
  emoji: v.string(),
  token: v.string(),
  seed: Count,
  /** The class's language, and the one that the pupil chose instead. */
  language: v.nullable(StoredLanguage),
  ownLanguage: v.optional(StoredLanguage),
  assignment: v.fallback(v.nullable(StoredAssignment), null),
  finished: v.fallback(v.array(Activity), []),
  levels: v.fallback(v.record(v.string(), Count), {}),
  answers: v.pipe(
    v.array(v.fallback(v.nullable(Answer), null)),
    v.transform((all) => all.filter((each) => each !== null)),
  ),
});
export type Folder = v.InferOutput<typeof Folder>;

const KEY = /^teeter\.class\.([\w-]+)\.folder$/;
const FIRST_GO = 2 ** 20;

/** Every folder on this device, by its name. */
export const folders = signal<Record<string, Folder>>({});
/** The folders that the browser would not store. They last until the page closes. */
export const unsaved = signal<string[]>([]);

export function folderName({ classId, pupil }: Pick<Folder, "classId" | "pupil">): string {
  return `${classId}-${pupil}`;
}

/** A storage key that is cleared with the folder. */
export function keyIn(name: string, part: string): string {
  return `class.${name}.${part}`;
}

/** The id of a new go. The ids under FIRST_GO belong to the goes that were counted from 0. */
export function newGo(): number {
  return FIRST_GO + (parseInt(randomId().slice(0, 12), 16) % (2 ** 31 - FIRST_GO));
}

/** A host keeps the first answer that it gets for each place, and so does a folder. */
export function placeOf({
  lesson,
  run,
  number,
  try: retry,
}: Pick<Answer, "lesson" | "run" | "number" | "try">): string {
  return `${lesson} ${run} ${number} ${retry}`;
}

function withAnswers(folder: Folder, more: Answer[]): Folder {
  return { ...folder, answers: unite(folder.answers, more, placeOf, (first) => first) };
}

export function unsentIn({ answers }: Folder): Answer[] {
  return answers.filter(({ state }) => state === "unsent");
}

export const folderRule = mergeRule("class.*.folder", v.nullable(Folder), null, (own, restored) =>
  own ? withAnswers(own, restored?.answers ?? []) : restored,
);

function read(name: string): Folder | undefined {
  try {
    return v.parse(Folder, JSON.parse(localStorage.getItem(PREFIX + keyIn(name, "folder")) ?? ""));
  } catch {
    return undefined;
  }
}

function show(name: string, folder: Folder | undefined): void {
  const others = Object.entries(folders.peek()).filter(([other]) => other !== name);
  folders.value = Object.fromEntries(folder ? [...others, [name, folder]] : others);
}

/** The stored folder, with any answers that only this tab has. Another tab may have written a moment ago. */
function latest(name: string): Folder | undefined {
  const [kept, own] = [read(name), folders.peek()[name]];
  if (!kept || !own) return kept ?? own;
  return unsaved.peek().includes(name) ? withAnswers(own, kept.answers) : withAnswers(kept, own.answers);
}

/** Says whether the browser stored it. */
function write(folder: Folder): boolean {
  const name = folderName(folder);
  let saved = true;
  try {
    localStorage.setItem(PREFIX + keyIn(name, "folder"), JSON.stringify(folder));
  } catch {
    saved = false;
  }
  unsaved.value = [...unsaved.peek().filter((other) => other !== name), ...(saved ? [] : [name])];
  show(name, folder);
  return saved;
}

export function changeFolder(name: string, change: (folder: Folder) => Folder): void {
  const folder = latest(name);
  if (folder) write(change(folder));
}

/** Stores a folder, or adds its answers to the one that is there. Says whether the browser stored them. */
export function addFolder(folder: Folder): boolean {
  return write(withAnswers(latest(folderName(folder)) ?? folder, folder.answers));
}

export function addAnswer(name: string, answer: Answer): void {
  changeFolder(name, (folder) => withAnswers(folder, [answer]));
}

export function markAnswers(name: string, answers: Answer[], state: Answer["state"]): void {
  const places = new Set(answers.map(placeOf));
  if (!places.size) return;
  changeFolder(name, (folder) => ({
    ...folder,
    answers: folder.answers.map((each) => (places.has(placeOf(each)) ? { ...each, state } : each)),
  }));
}

/** The part of a folder that the host decides. */
export function told({ class_id, pupil, number, animal, emoji, language, assignment, finished, levels }: PupilWork) {
  return { classId: class_id, pupil, number, animal, emoji, language, assignment, finished, levels };
}

/** Makes or renews the folder of a pupil who has signed in, and returns its name. */
export function openFolder(signedIn: SignedIn): string {
  const fresh = { ...told(signedIn), token: signedIn.token };
  const name = folderName(fresh);
  write({ seed: newGo() % 2 ** 28, answers: [], ...latest(name), ...fresh });
  return name;
}

function storageKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Takes one pupil off this device, and leaves their classmates. */
export function clearFolder(name: string): void {
  for (const key of storageKeys()) if (key.startsWith(PREFIX + keyIn(name, ""))) localStorage.removeItem(key);
  show(name, undefined);
}

/** Takes in what is stored under a key. If two tabs wrote at once, this puts back the answers that were written over. */
function follow(key: string | null): void {
  const name = KEY.exec(key ?? "")?.[1];
  if (!name) return;
  const [kept, whole] = [read(name), latest(name)];
  if (kept && whole && whole.answers.length > kept.answers.length) write(whole);
  else show(name, kept);
}

storageKeys().forEach(follow);
globalThis.addEventListener?.("storage", ({ key }) => follow(key));
