/** Where a pupil stands in an assignment, from the answers on this device and what the host has said. */
import type { Activity, Assignment, Switches } from "../../host/types";
import { LESSONS, type Attempt } from "../learn/lessons";
import { runsOf } from "../learn/progress";
import type { Answer, Folder } from "./folders";

interface Standing {
  /** The attempts of the goes that can go on under this version. */
  attempts: Attempt[];
  finished: Activity[];
  levels: Record<string, number>;
  /** The fixed tasks that have their answer, and their go. */
  answered: number[];
  checkGo: number | undefined;
}

function attemptsIn(answers: Answer[]): Attempt[] {
  return answers.flatMap(({ lesson, at, ...rest }) =>
    lesson === "check" || lesson === "pairs" ? [] : { ...rest, lesson, at: at ?? undefined },
  );
}

export function standingIn(folder: Folder, { number, work, check }: Assignment): Standing {
  const answers = folder.answers.filter(({ assignment }) => assignment === number);
  const attempts = attemptsIn(answers);
  const checks = answers.filter(({ lesson }) => lesson === "check");
  const elsewhere = folder.assignment?.number === number ? folder.finished : [];
  const answered = elsewhere.includes("check") ? [...check.keys()] : [...new Set(checks.map((each) => each.number))];

  const finished: Activity[] = [...elsewhere];
  for (const lesson of LESSONS) {
    if (runsOf(attempts, lesson, work.switches.tasks).some((run) => run.finished)) finished.push(lesson);
  }
  if (check.length && answered.length >= check.length) finished.push("check");
  if (answers.some(({ lesson }) => lesson === "pairs")) finished.push("pairs");

  // The host judges a new answer by this version's switches, so a go that began under others cannot go on.
  const names = Object.keys(work.switches) as (keyof Switches)[];
  const fits = ({ switches }: Attempt): boolean =>
    !switches || names.every((key) => switches[key] === work.switches[key]);
  const ownLevels = Object.fromEntries(attemptsIn(folder.answers).map(({ lesson, level }) => [lesson, level]));
  return {
    attempts: attempts.filter(fits),
    finished,
    levels: { ...ownLevels, ...folder.levels },
    answered,
    checkGo: checks[0]?.run,
  };
}
