/** Pupils, classes, assignments and problems in the page's language. */
import { explain } from "../../host/client";
import type { Activity, Nickname, Problem, Work } from "../../host/types";
import { nameOf } from "../../lib/nicknames";
import { hasText, t } from "../../lib/texts";

export const FIXED_TASKS = 12;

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

export function workTitle(work: Work | undefined, number: number): string {
  return work?.week ? t("teach.work.week", { number: work.week }) : t("teach.work.number", { number });
}

export function activityName(activity: Activity): string {
  if (activity === "check") return t("learn.fixed.title", { tasks: FIXED_TASKS });
  return t(activity === "pairs" ? "pupil.pairs" : `learn.lesson.${activity}`);
}

export function workContents({ check, lessons, pairs }: Work): string {
  return [check && activityName("check"), ...lessons.map(activityName), pairs && activityName("pairs")]
    .filter(Boolean)
    .join(" · ");
}

/** A site's address as somebody would type it. */
export function typedAddress(address: string): string {
  return address.replace(/^https?:\/\/|\/$/g, "");
}
