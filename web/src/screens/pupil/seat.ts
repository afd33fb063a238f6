/** Who is at this device, and which classes it has been used in. All tabs share both. */
import * as v from "valibot";
import { stored, storedList, Timestamp } from "../../lib/storage";
import { StoredAssignment, StoredLanguage } from "./folders";

const IDLE_MS = 20 * 60_000;
const TOUCH_MS = 10_000;
const CLASSES_KEPT = 8;

const Seat = v.object({
  folder: v.string(),
  /** When the pupil last touched the page. */
  at: Timestamp,
  /** With no server, the card's code finds the pupil's own switches in the next assignment's link. */
  code: v.optional(v.string()),
  /** The assignment as it was when the open activity began. */
  begun: v.optional(StoredAssignment),
  /** The folder of the other player of the open game. */
  partner: v.optional(v.string()),
});
type Seat = v.InferOutput<typeof Seat>;

export const seat = stored("pupil.seat", v.nullable(Seat), null);

const KnownClass = v.object({
  id: v.string(),
  language: v.optional(StoredLanguage),
  /** Whether pupils may join with no card. */
  open: v.optional(v.boolean()),
  /** With no server, the latest assignment's link. */
  link: v.optional(v.string()),
});
type KnownClass = v.InferOutput<typeof KnownClass>;

/** The latest comes first. */
export const classes = storedList("pupil.classes", KnownClass);

export function rememberClass(news: KnownClass): void {
  const known = classes.peek();
  const others = known.filter(({ id }) => id !== news.id);
  classes.value = [{ ...known.find(({ id }) => id === news.id), ...news }, ...others].slice(0, CLASSES_KEPT);
}

export function sitDown(folder: string, code?: string): void {
  seat.value = { folder, code, at: Date.now() };
}

export function changeSeat(changes: Partial<Seat>): void {
  const now = seat.peek();
  if (now) seat.value = { ...now, ...changes };
}

export function signOut(): void {
  seat.value = null;
}

/** After a long pause, or on another day, the next child may be someone else. */
export function signOutIfIdle(): void {
  const at = seat.peek()?.at;
  if (at === undefined) return;
  if (Math.abs(Date.now() - at) > IDLE_MS || new Date(at).getDate() !== new Date().getDate()) signOut();
}

export function touchSeat(): void {
  signOutIfIdle();
  if (Date.now() - (seat.peek()?.at ?? Infinity) > TOUCH_MS) changeSeat({ at: Date.now() });
}
