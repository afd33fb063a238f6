/** One task on the screen. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { usingKeys } from "../../lib/keys";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";
import { useTapGuard } from "../../ui/useTapGuard";
import { Compass } from "./Compass";
import { Controls } from "./Controls";
import { Picture } from "./Picture";
import { Question, Verdict } from "./Question";
import type { TaskState } from "./taskState";
import { heldWords, question } from "./words";

interface Props {
  work: TaskState;
  onCheck: () => void;
  onNext?: () => void;
  /** Given for a task that takes one answer and shows no verdict. */
  onSkip?: () => void;
}

export function Exercise({ work, onCheck, onNext, onSkip }: Props) {
  const { task, step, solved, held, tried } = work;
  const [heading, action] = [useRef<HTMLHeadingElement>(null), useRef<HTMLButtonElement>(null)];
  const foot = useRef<HTMLDivElement>(null);
  const guard = useTapGuard(work);
  const pointing = task.kind === "point";
  useLayoutEffect(() => heading.current?.focus({ preventScroll: !usingKeys() }), [work]);
  useLayoutEffect(() => void (solved.value && action.current?.focus()), [solved.value]);
  // On a short screen, a verdict and its hint push the button past the bottom.
  useLayoutEffect(() => {
    if (tried.value.length) foot.current?.scrollIntoView({ block: "nearest" });
  }, [tried.value]);

  return (
    <div
      class="learn-task"
      data-kind={task.kind}
      data-lesson={task.lesson}
      data-level={task.level}
      data-seed={task.seed}
      data-number={step.number}
      data-tried={tried.value.length}
      data-solved={solved.value}
    >
      <div class="learn-asked">
        <h3 ref={heading} tabIndex={-1}>
          {question(task)}
        </h3>
        <Question work={work} />
      </div>
      <div class="stage learn-stage">
        {pointing ? (
          <Compass
            facing={task.facing}
            labels={work.labels.value}
            wrong={tried.value}
            right={solved.value ? task.solution : undefined}
            hinted={work.help.value === "solution" ? task.solution : undefined}
            chosen={onSkip && work.answer.value}
            onPoint={(bearing) => {
              work.put(bearing);
              if (!onSkip) onCheck();
            }}
          />
        ) : (
          <Picture work={work} />
        )}
      </div>
      <div class="learn-controls">
        <Controls work={work} />
        <p class="unseen" aria-live="polite" data-held={work.turnable ? held.value.card : undefined}>
          {work.turnable && heldWords(held.value.card, held.value.cell)}
        </p>
      </div>
      <div ref={foot} class="learn-foot">
        {onSkip ? (
          <button class="learn-skip" onClick={guard(onSkip)}>
            {t("learn.fixed.skip")}
          </button>
        ) : (
          <Verdict work={work} />
        )}
        <button
          ref={action}
          class="primary learn-go"
          data-unused={(pointing && !solved.value && !onSkip) || undefined}
          aria-disabled={!solved.value && !work.ready.value}
          onClick={solved.value ? onNext : onCheck}
        >
          {solved.value || onSkip ? t("learn.next") : t("learn.check")}
          <Icon name={solved.value || onSkip ? "next" : "check"} />
        </button>
      </div>
    </div>
  );
}
