/** The fixed tasks of an assignment: in order, one answer each, with no hint and no verdict. */
import { useEffect, useState } from "preact/hooks";
import { problemOf } from "../../host/client";
import type { CheckTask, Problem } from "../../host/types";
import { sound } from "../../lib/sound";
import { t } from "../../lib/texts";
import { LessonIcon } from "./Demo";
import { Exercise } from "./Exercise";
import { Frame, Notice, Opening } from "./Frame";
import { DEFAULT_SWITCHES } from "./lessons";
import { TaskState } from "./taskState";
import { spoken } from "./words";

interface Props {
  tasks: CheckTask[];
  /** The numbers of the tasks that have their answer. */
  answered: number[];
  onAnswer: (number: number, answer: string) => void;
  onClose: () => void;
}

/** The host counts it as not right, and as no kind of mistake. */
const NO_ANSWER = "?";
const PICTURED = ["compass", "picture", "stand"] as const;

export function Check({ tasks, answered, onAnswer, onClose }: Props) {
  const left = [...tasks.keys()].filter((each) => !answered.includes(each));
  const [number = -1] = left;
  const task = tasks[number];
  const [welcomed, setWelcomed] = useState(false);
  const [explained, setExplained] = useState<string>();
  const [opened, setOpened] = useState<TaskState>();
  const [problem, setProblem] = useState<Problem>();
  const work = opened?.step.number === number ? opened : undefined;

  useEffect(() => {
    scrollTo(0, 0);
    if (!task) return;
    let wanted = true;
    const step = { run: 0, number, switches: DEFAULT_SWITCHES, tried: [], level: task.level, seed: task.seed };
    TaskState.open(task.lesson, step).then(
      (state) => wanted && setOpened(state),
      (error: unknown) => setProblem(problemOf(error)),
    );
    return () => void (wanted = false);
  }, [number]);

  const give = (answer: string | null): void => {
    if (!work?.open.value || answer === null) return;
    work.busy.value = true;
    if (left.length === 1) sound.finish();
    else sound.tick();
    onAnswer(number, answer);
  };
  const welcoming = !welcomed && left.length === tasks.length;
  const screen = !task ? "end" : welcoming || explained !== task.lesson ? "opening" : "task";
  const lines = task
    ? [t("learn.fixed.hello"), t("learn.fixed.new"), t("learn.fixed.once")]
    : [t("learn.fixed.thanks"), t("learn.fixed.end")];
  const aloud = (): string => {
    if (!task || welcoming) return lines.join(" ");
    return screen === "task" && work ? spoken(work) : t(`learn.opening.${task.lesson}`);
  };

  const body = () => {
    if (!task) return <Notice key="end" lines={lines} label={t("learn.go-on")} onGo={onClose} />;
    if (welcoming) {
      const picture = (
        <div class="learn-emblems" aria-hidden="true">
          {PICTURED.map((lesson) => (
            <span class="learn-emblem">
              <LessonIcon lesson={lesson} />
            </span>
          ))}
        </div>
      );
      return <Notice lines={lines} picture={picture} label={t("learn.start")} onGo={() => setWelcomed(true)} />;
    }
    if (screen === "opening") {
      const { lesson } = task;
      const onGo = (): void => setExplained(lesson);
      return <Opening key={lesson} lesson={lesson} side={DEFAULT_SWITCHES.side} label={t("learn.go-on")} onGo={onGo} />;
    }
    if (!work) return <p role="status">{t("section.opening")}</p>;
    const onCheck = (): void => give(work.ready.value ? work.answer.value : null);
    return <Exercise key={number} work={work} onCheck={onCheck} onSkip={() => give(NO_ANSWER)} />;
  };
  return (
    <Frame
      title={t("learn.fixed.title", { tasks: tasks.length })}
      done={tasks.length - left.length}
      tasks={tasks.length}
      onExplain={() => setExplained(undefined)}
      {...{ screen, problem, aloud, onClose }}
    >
      {body()}
    </Frame>
  );
}
