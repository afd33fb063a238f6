/** Acts on what a pupil scans, types, pastes or opens: a card, a class's link or an assignment's link. */
import { signal } from "@preact/signals";
import { explain, problemOf, withRetry } from "../../host/client";
import { CARD_CODE_LENGTH, CLASS_CODE_LENGTH, findClass, getClass, getWork, joinClass } from "../../host/pupils";
import { readAssignmentLink, signIn, signInOffline, tidyCode } from "../../host/pupils";
import { settings } from "../../host/settings";
import { ApiError } from "../../host/transport";
import type { Problem, SignedIn } from "../../host/types";
import { randomId } from "../../lib/random";
import { storedList, Timestamp } from "../../lib/storage";
import { hasText, t } from "../../lib/texts";
import { folderName, folders, openFolder, type Folder } from "./folders";
import { changeSeat, classes, rememberClass, seat, signOut, sitDown } from "./seat";
import { refresh, setTrouble } from "./sender";

const WRONG = { free: 5, stepMs: 10_000, longestMs: 60_000, forgottenMs: 10 * 60_000 };
/** For so long, a card that came before its class's first assignment still stands for the child at the device. */
const CARD_FIRST_MS = 3 * 60_000;

interface Card {
  kind: "card";
  code: string;
  classId?: string;
}
export type Entry = Card | { kind: "work" | "class" | "class-code"; text: string };

/** With no server, a typed code means nothing until the device knows the class. */
export const waitingCard = signal<{ code: string; at: number } | undefined>(undefined);
const wrongCodes = storedList("pupil.wrong-codes", Timestamp);
/** Stays the same until a join is answered, so that trying again makes no second pupil. */
let joinKey = randomId();

export function pupilWords(problem: Problem): string {
  const key = `pupil.problem.${problem.reason}`;
  return hasText(key) ? t(key) : explain(problem);
}

function refusal(reason: string): ApiError {
  return new ApiError({ reason, message: reason });
}

/** `route` is what follows `#/` in a link, or a bare code. */
export function entryOf(route: string): Entry | undefined {
  const [section, first, second, third] = route.split("/");
  if (section !== "class") {
    const code = first === undefined ? tidyCode(route) : "";
    if (code.length === CLASS_CODE_LENGTH) return { kind: "class-code", text: code };
    return code.length === CARD_CODE_LENGTH ? { kind: "card", code } : undefined;
  }
  if (first === "work") return { kind: "work", text: second ?? "" };
  if (first === "card") return { kind: "card", code: third ?? second ?? "", classId: third && second };
  return first && !second ? { kind: "class", text: first } : undefined;
}

/** No server counts wrong codes here, so the device makes each further guess wait longer. */
async function checkOffline(code: string, ids: string[]): Promise<SignedIn> {
  const wrong = wrongCodes.peek().filter((at) => Math.abs(Date.now() - at) < WRONG.forgottenMs);
  const wait = Math.min((wrong.length + 1 - WRONG.free) * WRONG.stepMs, WRONG.longestMs);
  if (wait > 0 && Date.now() < (wrong.at(-1) ?? 0) + wait) throw refusal("too-many-requests");
  for (const id of ids) {
    try {
      return await signInOffline(code, id, classes.peek().find((known) => known.id === id)?.link ?? null);
    } catch (error) {
      if (problemOf(error).reason !== "no-such-card") throw error;
    }
  }
  wrongCodes.value = [...wrong, Date.now()];
  throw refusal("not-this-class");
}

async function check({ code, classId }: Card, ids = classes.peek().map(({ id }) => id)): Promise<SignedIn> {
  if (tidyCode(code).length !== CARD_CODE_LENGTH) throw refusal(classId ? "damaged-link" : "not-a-card");
  if (classId !== undefined && !/^[0-9a-f]{20}$/.test(classId)) throw refusal("damaged-link");
  return settings.server ? signIn(code) : checkOffline(code, classId ? [classId] : ids);
}

function admit(signedIn: SignedIn): string {
  const name = openFolder(signedIn);
  setTrouble(signedIn.token, undefined);
  void refresh(name);
  return name;
}

function seatPupil(signedIn: SignedIn, code?: string): void {
  rememberClass({ id: signedIn.class_id, ...(signedIn.language && { language: signedIn.language }) });
  sitDown(admit(signedIn), settings.server ? undefined : code);
}

async function showCard(card: Card): Promise<void> {
  waitingCard.value = undefined;
  const typed = !card.classId && card.code.length === CARD_CODE_LENGTH;
  if (!settings.server && typed && !classes.peek().length) {
    waitingCard.value = { code: card.code, at: Date.now() };
  } else seatPupil(await check(card), card.code);
}

async function takeWork(link: string): Promise<void> {
  if (settings.server) throw refusal("other-site");
  const { class_id: id, language } = await readAssignmentLink(link);
  const [seated, waiting] = [seat.peek(), waitingCard.peek()];
  if (seated && folders.peek()[seated.folder]?.classId !== id) throw refusal("other-class");
  rememberClass({ id, language, link });
  const code = seated?.code ?? (waiting && Date.now() - waiting.at < CARD_FIRST_MS ? waiting.code : undefined);
  waitingCard.value = undefined;
  if (code) await showCard({ kind: "card", code, classId: id });
}

async function meetClass(id: string): Promise<void> {
  if (!settings.server) throw refusal("other-site");
  const { language, open } = await getClass(encodeURIComponent(id));
  rememberClass({ id, language, open });
}

/** Takes what was scanned, typed or pasted in the page. New work leaves the pupil signed in. */
export async function enter(entry: Entry | undefined): Promise<void> {
  if (!entry || (entry.kind === "class-code" && !settings.server)) throw refusal("not-a-card");
  if (entry.kind === "work") return takeWork(entry.text);
  signOut();
  if (entry.kind === "card") return showCard(entry);
  return meetClass(entry.kind === "class" ? entry.text : await findClass(entry.text));
}

/** Takes a link that was opened. Anyone may have opened it, so it asks for the card again. */
export function arrive(entry: Entry, onRetry: (problem: Problem) => void): Promise<void> {
  const seated = seat.peek();
  const justCame = seated && !folders.peek()[seated.folder]?.assignment && Date.now() - seated.at < CARD_FIRST_MS;
  if (!justCame || entry.kind !== "work") signOut();
  // A card is tried once, since every wrong one counts against the device.
  if (entry.kind === "card") return showCard(entry);
  return withRetry(() => (entry.kind === "work" ? takeWork(entry.text) : meetClass(entry.text)), onRetry);
}

export async function joinWithoutCard(id: string): Promise<void> {
  const { token } = await joinClass(id, joinKey);
  const work = await getWork(id, token);
  joinKey = randomId();
  seatPupil({ ...work, token });
}

export async function addPartner(own: Folder, entry: Entry | undefined): Promise<void> {
  if (entry?.kind !== "card") throw refusal("not-a-card");
  const partner = await check(entry, [own.classId]);
  if (partner.class_id !== own.classId) throw refusal("other-class");
  if (partner.pupil === own.pupil) throw refusal("own-card");
  const name = admit(partner);
  if (seat.peek()?.folder === folderName(own)) changeSeat({ partner: name });
}
