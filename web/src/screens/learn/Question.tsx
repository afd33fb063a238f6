/** What a task asks, and beside it the learner's last answer, with what differs marked. */
import type { ComponentChildren } from "preact";
import { Card, Edge } from "../../games/angles/Card";
import { dottedCubes } from "../../games/angles/drawing";
import { edges, pieceOf, towerOf, type Bearing } from "../../games/angles/geometry";
import { BlockSketch, CubesSketch } from "../../games/angles/Sketch";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";
import { SignCard } from "./Compass";
import { Balance, ThreeViews } from "./Diagrams";
import { Drawing } from "./Drawing";
import { centred, viewsOf } from "./shapes";
import { painted, type TaskState } from "./taskState";
import { answerWords, helpWords, hintedEdge, mistakeWords } from "./words";

type Props = { work: TaskState };

function Figure(props: { caption?: string; words: string; children: ComponentChildren }) {
  const { caption, words, children } = props;
  return (
    <div class="learn-figure" role="img" aria-label={caption ? `${caption}: ${words}` : words}>
      {children}
      {caption}
    </div>
  );
}

/** The card that the learner's block would have, with a cross on each edge that differs from the task's. */
function OwnCard({ work: { task, colour }, answer }: Props & { answer: string }) {
  const differs = (edge: number): boolean => answer[edge] !== task.solution[edge];
  if (task.side === "picture") {
    const marked = dottedCubes(answer, colour).map((cube, index) =>
      index && differs(index === 3 ? 1 : 0) ? { ...cube, mark: "cross" as const } : cube,
    );
    return (
      <span class="angles-card">
        <CubesSketch cubes={marked} />
      </span>
    );
  }
  return (
    <span class="angles-card">
      {edges(answer).map((direction, edge) => (
        <Edge long={edge === 0} direction={direction} mark={differs(edge) ? "learn-differs" : undefined} />
      ))}
    </span>
  );
}

export function Question({ work }: Props) {
  const { task, colour, facing } = work;
  const wrong = work.last.value?.mistake ? work.last.value.answer : undefined;
  if (task.views) return <ThreeViews views={task.views} own={wrong ? viewsOf(towerOf(wrong)) : undefined} />;
  if (task.kind === "stand" || (task.kind === "name" && !wrong)) return null;
  const face = (answer: string) => {
    if (task.kind === "point") return <SignCard bearing={answer as Bearing} worded={task.side === "words"} />;
    if (task.kind === "name")
      return <Drawing blocks={[{ ...centred(answer), colour, dotted: true }]} facing={facing.value} />;
    return answer === wrong ? (
      <OwnCard work={work} answer={answer} />
    ) : (
      <Card card={answer} side={task.side} reading="corner" />
    );
  };
  const naming = task.kind === "name";
  return (
    <div class="learn-compare">
      <Figure
        caption={wrong && t(naming ? "learn.the-block" : "learn.wanted")}
        words={naming ? "?" : answerWords(task.solution)}
      >
        {face(task.solution)}
      </Figure>
      {wrong && <b aria-hidden="true">≠</b>}
      {wrong && (
        <Figure caption={t(naming ? "learn.your-words" : "learn.yours")} words={answerWords(wrong)}>
          {face(wrong)}
        </Figure>
      )}
    </div>
  );
}

function HelpPicture({ work }: Props) {
  const { task, help, colour, facing } = work;
  const whole = help.value === "solution";
  if (task.kind === "turn" || task.kind === "name") {
    const block = { ...centred(task.solution), colour, dotted: true, longOnly: !whole && hintedEdge(work) === "long" };
    return <Drawing blocks={[block]} facing={facing.value} />;
  }
  if (task.kind !== "build") return null;
  const tower = painted(towerOf(task.solution));
  return (
    <span class="learn-parts">
      {tower.map(({ card, colour }) => (
        <BlockSketch card={card} colour={colour} />
      ))}
      {whole && <Drawing blocks={tower} facing={facing.value} />}
    </span>
  );
}

export function Verdict({ work }: Props) {
  const { task, last, help, solved, tower } = work;
  const { mistake, answer = "" } = last.value ?? {};
  return (
    <div class="learn-verdict" role="status">
      {solved.value && (
        <p class="learn-right">
          <Icon name="check" />
          <strong>{t(work.tried.value.length ? "learn.right-now" : "learn.right")}</strong>
        </p>
      )}
      {mistake && (
        <p class="learn-wrong" data-mistake={mistake} key={work.tried.value.length}>
          <Icon name="undo" />
          <span>
            <strong>{t(`learn.mistake.${mistake}`)}.</strong> {mistakeWords(task, answer, mistake)}{" "}
            {!help.value && t("learn.retry")}
          </span>
          {task.kind === "stand" && !help.value && <Balance tower={tower.value} block={pieceOf(answer)} />}
        </p>
      )}
      {help.value && (
        <p class="learn-help" data-help={help.value}>
          <Icon name="bulb" />
          <span>{helpWords(work)}</span>
          <HelpPicture work={work} />
        </p>
      )}
    </div>
  );
}
