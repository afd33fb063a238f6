/** One run of a lesson: its introduction, its tasks and its summary. */
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { problemOf } from "../../host/client";
import type { Lesson, Problem, Switches } from "../../host/types";
import { sound } from "../../lib/sound";
import { t } from "../../lib/texts";
import { Button } from "../../ui/Icon";
import { Exercise } from "./Exercise";
import { Frame, Notice, Opening, type Screen } from "./Frame";
import type { Attempt } from "./lessons";
import { commonestMistake, latestRun, runsOf, stepOf, type Run, type Step } from "./progress";
import { TaskState } from "./taskState";
import { spoken } from "./words";

interface Props {
  lesson: Lesson;
  /** The lesson to offer at the end. */
  following?: Lesson;
  switches: Switches;
  attempts: Attempt[];
  seed: number;
  newRun?: () => number;
  level?: number;
  onAttempt: (attempt: Attempt) => void;
  onOpen: (lesson: Lesson | null) => void;
}

/** The last answer sent for a verdict. It outlives its lesson, and no task opens until it is recorded. */
let judging: Promise<unknown> = Promise.resolve();

function summary({ done, attempts }: Run): string[] {
  const mistake = commonestMistake(attempts);
  const tip = attempts[0]?.lesson === "compass" ? "compass" : mistake;
  const first = done.filter((attempt) => attempt.try === 0).length;
  return [
    t("learn.end.title"),
    first ? t("learn.end.first", { first, tasks: done.length }) : t("learn.end.kept-on"),
    mistake ? t("learn.end.watch", { tip: t(`learn.tip.${tip}`) }) : t("learn.end.clean"),
  ];
}

function placeOf({ run, number, switches, tried }: Step, tries = tried.length): string {
  return JSON.stringify([run, number, tries, Object.entries(switches).sort()]);
}

export function LessonView({ lesson, following, switches, attempts, seed, newRun, level, onAttempt, onOpen }: Props) {
  const runs = runsOf(attempts, lesson, switches.tasks);
  const latest = latestRun(attempts, lesson, switches.tasks);
  const begun = latest.attempts.length > 0 && !latest.finished;
  const run = useMemo(() => newRun?.(), [runs.length]);
  const due = stepOf(attempts, lesson, switches, seed, { run, level });
  const [screen, setScreen] = useState<Screen>(begun ? "task" : "opening");
  const [step, setStep] = useState(due);
  const [work, setWork] = useState<TaskState>();
  const [problem, setProblem] = useState<Problem>();
  const fail = (error: unknown): void => setProblem(problemOf(error));
  const shown = runs.find((each) => each.run === step.run);

  useEffect(() => {
    let wanted = true;
    judging.then(() => TaskState.open(lesson, step)).then((opened) => wanted && setWork(opened), fail);
    return () => void (wanted = false);
  }, [step]);

  const advance = (): void => {
    setWork(undefined);
    setStep(due);
  };
  // The task follows answers from elsewhere, such as another tab. One that was solved here stays to be looked at.
  useLayoutEffect(() => {
    const open = work?.step === step ? work : undefined;
    if (screen === "end" || (open && !open.open.value)) return;
    if (placeOf(due) === placeOf(step, open?.tried.value.length)) return;
    if (screen === "task" && shown?.finished) setScreen("end");
    else advance();
  }, [placeOf(due), attempts.length]);

  const check = (): void => {
    if (!work?.ready.value) return;
    setProblem(undefined);
    judging = work
      .check()
      .then((attempt) => attempt && onAttempt(attempt))
      .catch(fail);
  };
  const next = (): void => {
    if (!shown?.finished) return setStep(due);
    sound.finish();
    setScreen("end");
  };
  const again = (): void => {
    advance();
    setScreen("task");
  };
  const aloud = (): string => {
    if (screen === "end") return summary(shown ?? latest).join(" ");
    return screen === "task" && work ? spoken(work) : t(`learn.opening.${lesson}`);
  };

  return (
    <Frame
      title={t(`learn.lesson.${lesson}`)}
      done={shown?.done.length ?? 0}
      tasks={shown?.tasks ?? step.switches.tasks}
      onExplain={() => setScreen("opening")}
      onClose={() => onOpen(null)}
      {...{ screen, problem, aloud }}
    >
      {screen === "opening" && (
        <Opening
          lesson={lesson}
          side={step.switches.side}
          label={begun ? t("learn.go-on") : t("learn.start")}
          onGo={() => setScreen("task")}
        />
      )}
      {screen === "task" &&
        (work ? <Exercise work={work} onCheck={check} onNext={next} /> : <p role="status">{t("section.opening")}</p>)}
      {screen === "end" && (
        <Notice
          lines={summary(shown ?? latest)}
          label={following ? t(`learn.lesson.${following}`) : t("learn.all")}
          onGo={() => onOpen(following ?? null)}
        >
          <Button icon="turn-left" label={t("learn.again")} onClick={again} />
        </Notice>
      )}
    </Frame>
  );
}
