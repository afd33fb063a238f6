/** Pupils, scores and orientations in the page's language. */
import { CARDS, DIRECTIONS } from "../../games/angles/geometry";
import { explain } from "../../host/client";
import type { Nickname, Problem, Score, Tally } from "../../host/types";
import { languageTag, t } from "../../lib/texts";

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

/** Sorted by name, so that the order does not change with the counts. */
export function mistakesMet({ mistakes }: Tally): string[] {
  return Object.keys(mistakes).sort();
}

/** The commonest first. */
export function mistakesMade({ mistakes }: Tally): [string, number][] {
  return Object.entries(mistakes).sort(([one, count], [other, more]) => more - count || one.localeCompare(other));
}

export function problemWords(problem: Problem): string {
  return problem.reason === "bad-token" ? t("class.needs-link") : explain(problem);
}
