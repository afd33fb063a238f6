/** A task in words, for the screen, a screen reader and the voice. */
import { cellAt, cubes, edges, FILES, towerOf, type Piece } from "../../games/angles/geometry";
import { cardWords, cellWords, directionWord, pieceWords } from "../../games/angles/words";
import type { Direction, Task, ViewName } from "../../host/types";
import { listOf, t } from "../../lib/texts";
import type { TaskState } from "./taskState";

export function towerWords(tower: readonly Piece[]): string {
  return tower.map((piece) => pieceWords(piece, "corner")).join("; ");
}

/** A direction, a card or a tower. */
export function answerWords(answer: string): string {
  if (answer.length === 1) return directionWord(answer as Direction);
  return answer.length === 2 ? cardWords(answer, "corner") : towerWords(towerOf(answer));
}

export function question({ kind, side, solution }: Task): string {
  if (kind === "point") return side === "words" ? t(`learn.ask.point.${solution}`) : t("learn.ask.point");
  return t(kind === "turn" ? `learn.ask.turn.${side}` : `learn.ask.${kind}`);
}

/** A block that is to be named is told by its cells, which do not give its name away. */
export function sceneWords({ task, held, tower, facing }: TaskState): string {
  const { card, cell } = held.value;
  const looking = t("learn.looking", { to: t(`angles.to.${facing.value}`) });
  if (task.kind === "name" && cell) {
    const [corner = "", , long = "", short = ""] = cubes({ card, cell }).map((cube) => cellWords(cellAt(cube)));
    return `${looking} ${t("learn.block-cells", { corner, long, short })}`;
  }
  const built = tower.value.length ? t("learn.tower", { blocks: towerWords(tower.value) }) : "";
  return `${looking} ${built} ${heldWords(held.value.card, cell)}`;
}

export function heldWords(card: string, cell: string | null): string {
  return t("learn.held", { block: cell ? pieceWords({ card, cell }, "corner") : cardWords(card, "corner") });
}

/** The filled squares: from the top by name, from the front by file and from the side by row, with their floors. */
export function viewWords(view: ViewName, rows: readonly string[]): string {
  const squares = [...rows].reverse().flatMap((row, y) =>
    [...row].flatMap((square, x) => {
      if (square !== "#") return [];
      const across = view === "side" ? String(x + 1) : FILES.charAt(x);
      return view === "top" ? `${across}${y + 1}` : t("angles.cell", { square: across, floor: y + 1 });
    }),
  );
  return `${t(`learn.view.${view}`)}: ${squares.join("; ")}`;
}

/** What was wrong with an answer, in a way that leaves the retry something to do. */
export function mistakeWords({ kind, solution }: Task, answer: string, mistake: string): string {
  if (kind === "point" && mistake !== "viewpoint") return t(`learn.why.point.${mistake}`);
  if (mistake !== "reversed" && mistake !== "axis") return t(`learn.why.${mistake}`);
  const edge = answer[0] === solution[0] ? "short" : answer[1] === solution[1] ? "long" : "both";
  return t(`learn.why.${mistake}.${edge}`);
}

/** The edge that a hint is about: the first that is wrong in the last answer. */
export function hintedEdge({ task, last }: TaskState): "long" | "short" {
  return last.value?.answer[0] === task.solution[0] ? "short" : "long";
}

export function helpWords(work: TaskState): string {
  const { kind, solution } = work.task;
  if (work.help.value === "solution") return t(`learn.solution.${kind}`, { answer: answerWords(solution) });
  if (kind === "build")
    return t("learn.hint.build", { cards: listOf(towerOf(solution).map(({ card }) => answerWords(card))) });
  if (kind === "turn" || kind === "name") {
    const edge = hintedEdge(work);
    return t(`learn.hint.${edge}`, { direction: directionWord(edges(solution)[edge === "long" ? 0 : 1]) });
  }
  return t(`learn.hint.${kind}`);
}

/** All that the voice reads for a task as it stands. */
export function spoken(work: TaskState): string {
  const { task, last, help, solved } = work;
  if (solved.value) return t("learn.right");
  const asked = task.kind === "point" ? t(`learn.ask.point.${task.solution}`) : question(task);
  const card = task.kind === "turn" && task.side === "words" && answerWords(task.solution);
  const wrong = last.value?.mistake && mistakeWords(task, last.value.answer, last.value.mistake);
  return [wrong, help.value && helpWords(work), asked, card].filter(Boolean).join(" ");
}
