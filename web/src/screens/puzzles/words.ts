import type { PuzzleKind } from "../../host/types";
import { t } from "../../lib/texts";

export function levelWords(kind: PuzzleKind, level: string): string {
  return kind === "tower" ? t(`puzzle.grade.${level}`) : t("puzzle.win-in", { n: level });
}

/** The address that picks a new puzzle, and then gives way to that puzzle's own. */
export function freshLink(kind: PuzzleKind, level: string): string {
  return `#/puzzles/new/${kind}-${level}`;
}
