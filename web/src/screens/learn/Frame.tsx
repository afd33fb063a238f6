/** What a lesson and the fixed tasks have round their tasks: a header, an opening and an ending. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { range } from "../../games/angles/geometry";
import { say, voice } from "../../games/angles/speech";
import { explain } from "../../host/client";
import { retryReason } from "../../host/lessons";
import type { Lesson, Problem, Switches } from "../../host/types";
import { muted } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { Icon, IconButton } from "../../ui/Icon";
import { MuteButton } from "../../ui/Settings";
import "./course.css";
import { Demo } from "./Demo";
import "./task.css";

export type Screen = "opening" | "task" | "end";

export function Bar({ done, tasks }: { done: number; tasks: number }) {
  return (
    <span class="learn-bar" role="img" aria-label={t("learn.done-of", { done: Math.min(done, tasks), tasks })}>
      {range(tasks).map((task) => (
        <i data-done={task < done || undefined} />
      ))}
    </span>
  );
}

interface Props {
  title: string;
  screen: Screen;
  done: number;
  tasks: number;
  problem: Problem | undefined;
  /** What the voice reads. */
  aloud: () => string;
  onExplain: () => void;
  onClose: () => void;
  children: ComponentChildren;
}

export function Frame({ title, screen, done, tasks, problem, aloud, onExplain, onClose, children }: Props) {
  const trouble = problem ?? retryReason.value;
  return (
    <section class="learn-lesson" data-screen={screen} aria-label={title}>
      <header>
        <IconButton icon="close" label={t("learn.all")} onClick={onClose} />
        <div>
          <h2>{title}</h2>
          <Bar done={done} tasks={tasks} />
        </div>
        {screen === "task" && <IconButton icon="book" label={t("learn.explain")} onClick={onExplain} />}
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
      {children}
    </section>
  );
}

interface Onward {
  label: string;
  onGo: () => void;
}

function GoButton({ label, onGo }: Onward) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus({ preventScroll: true }), []);
  return (
    <button ref={button} class="primary learn-go" aria-describedby="learn-told" onClick={onGo}>
      {label}
      <Icon name="next" />
    </button>
  );
}

export function Opening({ lesson, side, ...onward }: Onward & { lesson: Lesson; side: Switches["side"] }) {
  return (
    <div class="learn-sheet">
      <Demo lesson={lesson} side={side} />
      <p id="learn-told">{t(`learn.opening.${lesson}`)}</p>
      <GoButton {...onward} />
    </div>
  );
}

/** A heading and a few lines under a picture. Without one, it has the stars of an ending. */
export function Notice(props: Onward & { lines: string[]; picture?: ComponentChildren; children?: ComponentChildren }) {
  const [heading, ...lines] = props.lines;
  return (
    <div class={props.picture ? "learn-sheet" : "learn-sheet learn-end"}>
      {props.picture ?? (
        <div class="learn-stars" aria-hidden="true">
          {range(3).map(() => (
            <Icon name="star" />
          ))}
        </div>
      )}
      <div id="learn-told">
        <h3>{heading}</h3>
        {lines.map((line) => (
          <p>{line}</p>
        ))}
      </div>
      <GoButton label={props.label} onGo={props.onGo} />
      {props.children}
    </div>
  );
}
