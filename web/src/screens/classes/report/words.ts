/** Scores, dates and orientations in the page's language. */
import { CARDS, DIRECTIONS } from "../../../games/angles/geometry";
import type { Nickname, Score, Tally } from "../../../host/types";
import { languageTag, t } from "../../../lib/texts";
import { nameOf } from "../../../lib/nicknames";

/** What the teacher calls the pupils, by their numbers. */
export type Names = Record<number, string>;

const dateFormats = new Map<string, Intl.DateTimeFormat>();

export function calledBy(names: Names, pupil: Nickname): string {
  return names[pupil.number]?.trim() || nameOf(pupil);
}

export function percent({ right, tasks }: Score): string {
  return `${Math.round((100 * right) / tasks)}%`;
}

export function outOf({ right, tasks }: Score): string {
  return t("report.of", { part: right, whole: tasks });
}

/** A report has hundreds of dates, and making a format costs far more than using one. */
export function dayOf(seconds: number): string {
  const tag = languageTag();
  const format = dateFormats.get(tag) ?? new Intl.DateTimeFormat(tag, { day: "numeric", month: "short" });
  dateFormats.set(tag, format);
  return format.format(1000 * seconds);
}

export function today(): string {
  return new Date().toLocaleDateString(languageTag(), { dateStyle: "long" });
}

/** A card's long edge and then its short one, or one direction of the compass. */
export function orientationWords(orientation: string): string {
  return Array.from(orientation, (direction) => t(`angles.direction.${direction}`)).join("–");
}

export function orientationsMet({ orientations }: Tally): string[] {
  return [...DIRECTIONS, ...CARDS].filter((orientation) => orientation in orientations);
}
