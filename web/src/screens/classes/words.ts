/** Pupils, classes, assignments and problems in the page's language. */
import { explain } from "../../host/client";
import type { Nickname, Problem, Work } from "../../host/types";
import { hasText, t } from "../../lib/texts";

export const FIXED_TASKS = 12;

export function nameOf({ animal, number }: Nickname): string {
  return `${t(`class.animal.${animal}`)} ${number}`;
}

export function labelled(pupil: Nickname, label: string | undefined): string {
  return label ? `${nameOf(pupil)} (${label})` : nameOf(pupil);
}

/** A problem in words for the teacher. The general ones are written for a child, or for a game. */
export function teacherWords(problem: Problem): string {
  const key = `teach.problem.${problem.reason}`;
  return hasText(key) ? t(key) : explain(problem);
}

export function titleOf({ name, code }: { name?: string; code: string }): string {
  return name?.trim() || t("class.title", { code: code.replace(/^.../, "$& ") });
}

export function workTitle({ week }: Work, number: number): string {
  return week ? t("teach.work.week", { number: week }) : t("teach.work.number", { number });
}

export function activityName(activity: "check" | "pairs"): string {
  return activity === "check" ? t("learn.fixed.title", { tasks: FIXED_TASKS }) : t("pupil.pairs");
}

export function workContents({ check, lessons, pairs }: Work): string {
  const names = lessons.map((lesson) => t(`learn.lesson.${lesson}`));
  return [check && activityName("check"), ...names, pairs && activityName("pairs")].filter(Boolean).join(" · ");
}

/** A site's address as somebody would type it. */
export function typedAddress(address: string): string {
  return address.replace(/^https?:\/\/|\/$/g, "");
}
