/** Pupils, scores and orientations in the page's language. */
import { CARDS, DIRECTIONS } from "../angles/geometry";
import type { Problem } from "../api/types";
import { languageTag, t } from "../app/texts";
import { explain } from "../table/words";
import type { Nickname, Score, Tally } from "./api";

export function nameOf({ animal, number }: Nickname): string {
  return `${t(`class.animal.${animal}`)} ${number}`;
}

export function labelled(pupil: Nickname, label: string | undefined): string {
  return label ? `${nameOf(pupil)} (${label})` : nameOf(pupil);
}

export function percent({ right, tasks }: Score): string {
  return tasks ? new Intl.NumberFormat(languageTag(), { style: "percent" }).format(right / tasks) : "";
}

export function outOf({ right, tasks }: Score): string {
  return t("class.of", { part: right, whole: tasks });
}

/** A card's long edge and then its short one, or one direction of the compass. */
export function orientationWords(orientation: string): string {
  return Array.from(orientation, (direction) => t(`angles.direction.${direction}`)).join("–");
}

export function orientationsMet({ orientations }: Tally): string[] {
  return [...DIRECTIONS, ...CARDS].filter((orientation) => orientation in orientations);
}

/** In an order that holds still while the counts change. */
export function mistakesMet({ mistakes }: Tally): string[] {
  return Object.keys(mistakes).sort();
}

/** The commonest first. */
export function mistakesMade({ mistakes }: Tally): [string, number][] {
  return Object.entries(mistakes).sort(([one, count], [other, more]) => more - count || one.localeCompare(other));
}

export function trouble(problem: Problem): string {
  return problem.reason === "bad-token" ? t("class.needs-link") : explain(problem);
}
