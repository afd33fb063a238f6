/** The learner's whole course. It stores nothing: all progress is in `attempts`. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Lesson, Switches } from "../../host/types";
import { usingKeys } from "../../lib/keys";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";
import "./course.css";
import { LessonIcon } from "./Demo";
import { Bar } from "./Frame";
import { LessonView } from "./Lesson";
import type { Attempt } from "./lessons";
import { latestRun, placed, runsOf } from "./progress";

interface TileProps {
  name: string;
  icon: ComponentChildren;
  title: string;
  about: string;
  done: number;
  tasks: number;
  finished: boolean;
  /** Whether it is the one to do next. */
  suggested?: boolean;
  onOpen: () => void;
}

/** One item of the course's list. */
export function Tile({ name, icon, title, about, done, tasks, finished, suggested, onOpen }: TileProps) {
  return (
    <li>
      <button
        data-lesson={name}
        data-finished={finished || undefined}
        aria-current={suggested ? "step" : undefined}
        onClick={onOpen}
      >
        <span class="learn-emblem" aria-hidden="true">
          {icon}
        </span>
        <span class="learn-about">
          <strong>{title}</strong>
          <span class="note">{about}</span>
          {tasks > 0 && <Bar done={done} tasks={tasks} />}
        </span>
        <Icon name={finished ? "star" : "next"} />
      </button>
    </li>
  );
}

interface Props {
  lessons: readonly Lesson[];
  /** For a new run. One that has begun keeps its own. */
  switches: Switches;
  attempts: Attempt[];
  onAttempt: (attempt: Attempt) => void;
  /** The learner's own seed, from which their tasks are drawn. */
  seed: number;
  /** Makes the id of a new run. Without it, runs count from 0. */
  newRun?: () => number;
  /** The lessons that were finished on another device, and the levels reached there. */
  finished?: readonly Lesson[];
  levels?: Record<string, number>;
  /** For a page that keeps the open lesson in its address. */
  route?: { open: Lesson | null; onOpen: (lesson: Lesson | null) => void };
  /** More tiles, before and after those of the lessons. */
  before?: ComponentChildren;
  after?: ComponentChildren;
  /** Whether a tile in `before` is the one to do next. */
  beforeIsNext?: boolean;
  /** Shown under the list. */
  children?: ComponentChildren;
}

export function Course(props: Props) {
  const { lessons, switches, attempts, seed, newRun, finished = [], levels, route } = props;
  const [own, setOwn] = useState<Lesson | null>(null);
  const { open, onOpen } = route ?? { open: own, onOpen: setOwn };
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    if (usingKeys()) list.current?.querySelector<HTMLElement>("[aria-current]")?.focus();
  }, [open]);

  // A verdict may come long after its answer, so it takes its place among the attempts as they are by then.
  const current = useRef(attempts);
  current.current = attempts;
  const onAttempt = (given: Attempt): void => {
    const attempt = placed(current.current, given);
    if (!attempt) return;
    current.current = [...current.current, attempt];
    props.onAttempt(attempt);
  };

  if (open && lessons.includes(open)) {
    const [following, level] = [lessons[lessons.indexOf(open) + 1], levels?.[open]];
    const shared = { following, switches, attempts, seed, newRun, level, onAttempt, onOpen };
    return <LessonView key={open} lesson={open} {...shared} />;
  }
  const passed = lessons.filter(
    (lesson) => finished.includes(lesson) || runsOf(attempts, lesson, switches.tasks).some((run) => run.finished),
  );
  const suggested = !props.beforeIsNext && lessons.find((lesson) => !passed.includes(lesson));
  return (
    <>
      <ol class="learn-list" ref={list}>
        {props.before}
        {lessons.map((lesson, index) => {
          const { tasks, done, attempts: given } = latestRun(attempts, lesson, switches.tasks);
          return (
            <Tile
              key={lesson}
              name={lesson}
              icon={<LessonIcon lesson={lesson} />}
              title={`${index + 1}. ${t(`learn.lesson.${lesson}`)}`}
              about={t(`learn.about.${lesson}`)}
              done={!given.length && passed.includes(lesson) ? tasks : done.length}
              tasks={tasks}
              finished={passed.includes(lesson)}
              suggested={lesson === suggested}
              onOpen={() => onOpen(lesson)}
            />
          );
        })}
        {props.after}
      </ol>
      {props.children}
    </>
  );
}
