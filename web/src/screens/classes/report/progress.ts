/** Which two rounds the report compares, what the comparison says, and how far a pupil is with an assignment. */
import type { Activity, Change, Figures, Lesson, Roster, RosterPupil, Round, Work } from "../../../host/types";
import { LESSONS } from "../../learn/lessons";
import { FIXED_TASKS } from "../words";

/** A round that is shorter than this is compared only with one of its own length. */
const FEWEST_TASKS = 4;

export type Trend = "better" | "harder" | "perfect" | "same" | "climbing" | "easier" | "fewer" | "early";

export interface Comparison extends Pick<Change, "then" | "now"> {
  source: "check" | "lessons";
}

export function trendOf({ source, then, now }: Comparison): Trend | undefined {
  if (!now) return undefined;
  const shorter = Math.min(then.tasks, now.tasks);
  const alike = then.tasks === now.tasks;
  if (source === "check" ? !alike || shorter < FIXED_TASKS : !alike && shorter < FEWEST_TASKS) return "early";
  const gain = now.right * then.tasks - then.right * now.tasks;
  if (now.level > then.level) return gain > 0 ? "better" : gain === 0 && now.right > 0 ? "harder" : "climbing";
  if (now.level < then.level && gain >= 0) return "easier";
  if (gain !== 0) return gain > 0 ? "better" : "fewer";
  return now.right === now.tasks ? "perfect" : "same";
}

export function isProgress(trend: Trend | undefined): boolean {
  return trend === "better" || trend === "harder";
}

function isComparable(comparison: Comparison): boolean {
  return (trendOf(comparison) ?? "early") !== "early";
}

export function checkOf({ check }: Figures): Comparison | undefined {
  return check ? { ...check, source: "check" } : undefined;
}

export function lessonsOf({ lessons }: Figures): (Comparison & Change & { lesson: Lesson })[] {
  return LESSONS.flatMap((lesson) => (lessons[lesson] ? [{ ...lessons[lesson], source: "lessons", lesson }] : []));
}

/** `pick` chooses which of the rounds' dates stands for them all. */
function together(rounds: Round[], pick: (...times: number[]) => number): Round {
  const sum = (key: "tasks" | "right" | "level") => rounds.reduce((total, round) => total + round[key], 0);
  const times = rounds.flatMap(({ at }) => at ?? []);
  const level = Math.round((10 * sum("level")) / rounds.length) / 10;
  const at = times.length === rounds.length ? pick(...times) : null;
  return { tasks: sum("tasks"), right: sum("right"), level, at, mistakes: {} };
}

/** The fixed tasks if they have two rounds, else the lessons that have two, else whatever has been done once. */
export function headlineOf(figures: Figures): Comparison | undefined {
  const [check, lessons] = [checkOf(figures), lessonsOf(figures)];
  if (check && isComparable(check)) return check;
  const repeated = lessons.filter(isComparable);
  if (!repeated.length && (check || !lessons.length)) return check;
  const firsts = (repeated.length ? repeated : lessons).map(({ then }) => then);
  const latest = repeated.flatMap(({ now }) => now ?? []);
  return {
    source: "lessons",
    then: together(firsts, Math.min),
    now: latest.length ? together(latest, Math.max) : null,
  };
}

/** Of the pupils who have two rounds to compare (`whole`), how many improved (`part`). */
export function improvedAmong(pupils: RosterPupil[]): { part: number; whole: number } {
  const compared = pupils.flatMap(({ figures }) => headlineOf(figures) ?? []).filter(isComparable);
  return { part: compared.map(trendOf).filter(isProgress).length, whole: compared.length };
}

export function activitiesOf({ check, lessons, pairs }: Work): Activity[] {
  return [...(check ? ["check" as const] : []), ...lessons, ...(pairs ? ["pairs" as const] : [])];
}

/** How many parts of an assignment the pupil has finished. */
export function partsDone(roster: Roster, { figures }: RosterPupil, number: number): { part: number; whole: number } {
  const work = roster.assignments[number - 1];
  const due = work ? activitiesOf(work) : [];
  const finished = figures.assignments.find((each) => each.number === number)?.finished ?? [];
  return { part: due.filter((activity) => finished.includes(activity)).length, whole: due.length };
}

export function hasFinished(roster: Roster, pupil: RosterPupil, number: number): boolean {
  const { part, whole } = partsDone(roster, pupil, number);
  return part === whole;
}

export function needsHelp({ current }: Roster, { figures: { doing } }: RosterPupil): boolean {
  return doing?.assignment === current && doing.stuck;
}
