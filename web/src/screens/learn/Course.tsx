/** The learner's whole course. It stores nothing: all progress is in `attempts`. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Lesson, Switches } from "../../host/types";
import { usingKeys } from "../../lib/keys";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";
import "./course.css";
import { LessonIcon } from "./Demo";
import { Bar, LessonView } from "./Lesson";
import type { Attempt } from "./lessons";
import { latestRun } from "./progress";
import "./task.css";

interface Props {
  lessons: readonly Lesson[];
  switches: Switches;
  attempts: Attempt[];
  onAttempt: (attempt: Attempt) => void;
  /** The learner's own seed, from which their tasks are drawn. */
  seed: number;
  /** For a page that keeps the open lesson in its address. */
  route?: { open: Lesson | null; onOpen: (lesson: Lesson | null) => void };
  /** Shown under the list of lessons. */
  children?: ComponentChildren;
}

export function Course({ lessons, switches, attempts, onAttempt, seed, route, children }: Props) {
  const runOf = (lesson: Lesson): ReturnType<typeof latestRun> => latestRun(attempts, lesson, switches.tasks);
  const [own, setOwn] = useState<Lesson | null>(null);
  const { open, onOpen } = route ?? { open: own, onOpen: setOwn };
  const suggestion = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    if (usingKeys()) suggestion.current?.focus();
  }, [open]);

  if (open && lessons.includes(open)) {
    const following = lessons[lessons.indexOf(open) + 1];
    return <LessonView key={open} lesson={open} {...{ following, switches, attempts, seed, onAttempt, onOpen }} />;
  }
  const passed = (lesson: Lesson): boolean => runOf(lesson).finished || runOf(lesson).run > 0;
  const suggested = lessons.find((lesson) => !passed(lesson));
  return (
    <>
      <ol class="learn-list">
        {lessons.map((lesson, index) => (
          <li key={lesson}>
            <button
              ref={lesson === suggested ? suggestion : undefined}
              data-lesson={lesson}
              data-finished={passed(lesson) || undefined}
              aria-current={lesson === suggested ? "step" : undefined}
              onClick={() => onOpen(lesson)}
            >
              <LessonIcon lesson={lesson} />
              <span class="learn-about">
                <strong>
                  {index + 1}. {t(`learn.lesson.${lesson}`)}
                </strong>
                <span class="note">{t(`learn.about.${lesson}`)}</span>
                <Bar done={runOf(lesson).done.length} tasks={switches.tasks} />
              </span>
              <Icon name={passed(lesson) ? "star" : "next"} />
            </button>
          </li>
        ))}
      </ol>
      {children}
    </>
  );
}
