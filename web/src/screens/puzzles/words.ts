import type { PuzzleKind } from "../../host/types";
import { t } from "../../lib/texts";

export function levelWords(kind: PuzzleKind, level: string): string {
  return kind === "tower" ? t(`puzzle.grade.${level}`) : t("puzzle.win-in", { n: level });
}

/** A new puzzle's address. Its seed is in it, so the same link always gives the same puzzle. */
export function freshLink(kind: PuzzleKind, level: string): string {
  return `#/puzzles/${kind}-${level}-${Math.floor(Math.random() * 1e7)}`;
}
