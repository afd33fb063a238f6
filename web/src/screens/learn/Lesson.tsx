/** One run of a lesson: its introduction, its tasks and its summary. */
import { useEffect, useRef, useState } from "preact/hooks";
import { range } from "../../games/angles/geometry";
import { say, voice } from "../../games/angles/speech";
import { explain, problemOf } from "../../host/client";
import { retryReason } from "../../host/lessons";
import type { Lesson, Problem, Switches } from "../../host/types";
import { muted } from "../../lib/prefs";
import { sound } from "../../lib/sound";
import { t } from "../../lib/texts";
import { Button, Icon, IconButton } from "../../ui/Icon";
import { MuteButton } from "../../ui/Settings";
import { Demo } from "./Demo";
import { Exercise } from "./Exercise";
import type { Attempt } from "./lessons";
import { commonestMistake, latestRun, stepOf, type Run } from "./progress";
import { TaskState } from "./taskState";
import { spoken } from "./words";

interface Props {
  lesson: Lesson;
  /** The lesson to offer at the end. */
  following?: Lesson;
  switches: Switches;
  attempts: Attempt[];
  seed: number;
  onAttempt: (attempt: Attempt) => void;
  onOpen: (lesson: Lesson | null) => void;
}

export function Bar({ done, tasks }: { done: number; tasks: number }) {
  return (
    <span class="learn-bar" role="img" aria-label={t("learn.done-of", { done: Math.min(done, tasks), tasks })}>
      {range(tasks).map((task) => (
        <i data-done={task < done || undefined} />
      ))}
    </span>
  );
}

function summary({ done, attempts }: Run): string[] {
  const mistake = commonestMistake(attempts);
  const tip = attempts[0]?.lesson === "compass" ? "compass" : mistake;
  const first = done.filter((attempt) => attempt.try === 0).length;
  return [
    first ? t("learn.end.first", { first, tasks: done.length }) : t("learn.end.kept-on"),
    mistake ? t("learn.end.watch", { tip: t(`learn.tip.${tip}`) }) : t("learn.end.clean"),
  ];
}

export function LessonView({ lesson, following, switches, attempts, seed, onAttempt, onOpen }: Props) {
  const latest = latestRun(attempts, lesson, switches.tasks);
  const begun = latest.attempts.length > 0 && !latest.finished;
  const [screen, setScreen] = useState<"opening" | "task" | "end">(begun ? "task" : "opening");
  // The step changes only when the learner goes on, so a solved task stays to be looked at.
  const [step, setStep] = useState(() => stepOf(attempts, lesson, switches.tasks, seed));
  const [work, setWork] = useState<TaskState>();
  const [problem, setProblem] = useState<Problem>();
  const main = useRef<HTMLButtonElement>(null);
  const fail = (error: unknown): void => setProblem(problemOf(error));

  useEffect(() => {
    let wanted = true;
    TaskState.open(lesson, step, switches).then((opened) => wanted && setWork(opened), fail);
    return () => void (wanted = false);
  }, [step, JSON.stringify(switches)]);
  useEffect(() => main.current?.focus({ preventScroll: true }), [screen]);

  const trouble = problem ?? retryReason.value;
  const advance = (): void => setStep(stepOf(attempts, lesson, switches.tasks, seed));
  const check = (): void => {
    setProblem(undefined);
    work?.check().then((attempt) => attempt && onAttempt(attempt), fail);
  };
  const next = (): void => {
    if (!latest.finished) return advance();
    sound.finish();
    setScreen("end");
  };
  const again = (): void => {
    setWork(undefined);
    advance();
    setScreen("task");
  };
  const aloud = (): string => {
    if (screen === "end") return [t("learn.end.title"), ...summary(latest)].join(" ");
    return screen === "task" && work ? spoken(work) : t(`learn.opening.${lesson}`);
  };

  return (
    <section class="learn-lesson" data-screen={screen} aria-label={t(`learn.lesson.${lesson}`)}>
      <header>
        <IconButton icon="close" label={t("learn.all")} onClick={() => onOpen(null)} />
        <div>
          <h2>{t(`learn.lesson.${lesson}`)}</h2>
          <Bar done={latest.run === step.run ? latest.done.length : 0} tasks={switches.tasks} />
        </div>
        {screen === "task" && (
          <IconButton icon="book" label={t("learn.explain")} onClick={() => setScreen("opening")} />
        )}
        {voice.value && (
          <IconButton icon="speak" label={t("learn.aloud")} disabled={muted.value} onClick={() => say(aloud())} />
        )}
        <MuteButton />
      </header>
      {trouble && (
        <p class="error learn-trouble" role="alert">
          {trouble.reason === "offline" ? t("learn.cut-off") : explain(trouble)}
        </p>
      )}
      {screen === "opening" && (
        <div class="learn-sheet">
          <Demo lesson={lesson} side={switches.side} />
          <p id="learn-opening">{t(`learn.opening.${lesson}`)}</p>
          <button
            ref={main}
            class="primary learn-go"
            aria-describedby="learn-opening"
            onClick={() => setScreen("task")}
          >
            {begun ? t("learn.go-on") : t("learn.start")}
            <Icon name="next" />
          </button>
        </div>
      )}
      {screen === "task" &&
        (work ? <Exercise work={work} onCheck={check} onNext={next} /> : <p role="status">{t("section.opening")}</p>)}
      {screen === "end" && (
        <div class="learn-sheet learn-end">
          <div class="learn-stars" aria-hidden="true">
            {range(3).map(() => (
              <Icon name="star" />
            ))}
          </div>
          <div id="learn-summary">
            <h3>{t("learn.end.title")}</h3>
            {summary(latest).map((line) => (
              <p>{line}</p>
            ))}
          </div>
          <button
            ref={main}
            class="primary learn-go"
            aria-describedby="learn-summary"
            onClick={() => onOpen(following ?? null)}
          >
            {following ? t(`learn.lesson.${following}`) : t("learn.all")}
            <Icon name="next" />
          </button>
          <Button icon="turn-left" label={t("learn.again")} onClick={again} />
        </div>
      )}
    </section>
  );
}
