/** Sends each folder's answers to the server and fetches its work, whether or not its pupil is signed in. */
import { signal } from "@preact/signals";
import { problemOf, TEMPORARY } from "../../host/client";
import { ANSWERS_IN_A_REQUEST, getWork, sendAnswers } from "../../host/pupils";
import { settings } from "../../host/settings";
import type { Assignment, GivenAnswer, Problem } from "../../host/types";
import { delay } from "../../lib/sleep";
import { addAnswer, addFolder, changeFolder, clearFolder, folderName, folders } from "./folders";
import { markAnswers, told, unsentIn, type Answer, type Folder } from "./folders";
import { changeSeat, seat } from "./seat";

const RETRY_MS = 2000;

/** Why the server is not taking what is sent with a token. */
export const troubles = signal<Record<string, Problem | undefined>>({});
const running = new Map<string, Promise<void>>();
const toRefresh = new Set<string>();
/** Like a refresh, but it leaves the pupil's work as it is, since a task may be on screen. */
const toCheck = new Set<string>();
let checks = 0;
let foundLoss = false;

/** Whether only a new sign-in can help. */
export function isLockedOut(problem: Problem | undefined): boolean {
  return problem?.reason === "bad-token" || problem?.reason === "no-such-class";
}

export function setTrouble(token: string, problem: Problem | undefined): void {
  if (troubles.peek()[token]?.reason !== problem?.reason) troubles.value = { ...troubles.peek(), [token]: problem };
}

/** The host judges each answer itself, so the page's verdict stays here. */
export function given({ version, lesson, run, number, try: retry, level, seed, answer, at }: Answer): GivenAnswer {
  return { version, lesson, go: run, number, try: retry, level, seed, answer, at };
}

/** Stores an answer, and only then sends it. */
export function record(
  name: string,
  { number, version }: Assignment,
  answer: Omit<Answer, "assignment" | "version" | "at" | "state">,
): void {
  addAnswer(name, { ...answer, assignment: number, version, at: Math.floor(Date.now() / 1000), state: "unsent" });
  void send(name);
}

/** Fetches the pupil's work too. That costs the server more than an answer does, so it is not done for each one. */
export function refresh(name: string): Promise<void> {
  toRefresh.add(name);
  return send(name);
}

/** Asks whether the server still has one folder's answers, taking them in turn. After a loss, it asks about them all. */
export async function checkForLosses(): Promise<void> {
  const names = Object.keys(folders.peek()).sort();
  const turn = checks++ % names.length;
  const asked = names.filter((_, index) => foundLoss || index === turn);
  foundLoss = false;
  for (const name of asked) toCheck.add(name);
  await Promise.all(asked.map(send));
}

function send(name: string): Promise<void> {
  if (!settings.server) return Promise.resolve();
  const work = running.get(name) ?? Promise.resolve().then(() => run(name));
  running.set(name, work);
  return work;
}

async function run(name: string): Promise<void> {
  for (let folder; (folder = folders.peek()[name]);) {
    try {
      if (toRefresh.has(name) || toCheck.has(name)) await fetchWork(name, folder);
      else if (unsentIn(folder).length) await sendBatch(name, folder);
      else break;
      setTrouble(folder.token, undefined);
    } catch (error) {
      const problem = problemOf(error);
      setTrouble(folder.token, problem);
      if ([...TEMPORARY, "server-error"].includes(problem.reason)) await delay(RETRY_MS);
      else if (folders.peek()[name]?.token === folder.token) break;
    }
  }
  running.delete(name);
}

async function sendBatch(name: string, folder: Folder): Promise<void> {
  const batch = unsentIn(folder).slice(0, ANSWERS_IN_A_REQUEST);
  const { refused } = await sendAnswers(folder.classId, folder.token, batch.map(given));
  const bad = batch.filter((_, index) => refused.some((each) => each.index === index));
  markAnswers(name, batch, "received");
  markAnswers(name, bad, "refused");
}

async function fetchWork(name: string, folder: Folder): Promise<void> {
  const work = await getWork(folder.classId, folder.token);
  toCheck.delete(name);
  // A server that was restored from a backup has fewer answers of a go than it once took.
  const goOf = ({ lesson, run }: Answer): string => `${lesson}/${run}`;
  const received = folder.answers.filter(({ state }) => state === "received");
  const counts: Record<string, number> = {};
  for (const go of received.map(goOf)) counts[go] = (counts[go] ?? 0) + 1;
  const lacking = received.filter((each) => (work.goes[goOf(each)] ?? 0) < (counts[goOf(each)] ?? 0));
  markAnswers(name, lacking, "unsent");
  foundLoss ||= lacking.length > 0;
  if (!toRefresh.delete(name)) return;

  const news = told(work);
  const now = folders.peek()[name];
  if (work.pupil === folder.pupil) changeFolder(name, (kept) => ({ ...kept, ...news }));
  else if (now) rename(name, { ...now, ...news });
}

/** Gives a folder from an earlier release the id that the host has for its pupil. */
function rename(name: string, folder: Folder): void {
  const saved = addFolder(folder);
  if (seat.peek()?.folder === name) changeSeat({ folder: folderName(folder) });
  if (saved) clearFolder(name);
  void send(folderName(folder));
}
