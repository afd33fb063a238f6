/** Cards, places and results in the page's language. */
import type { AnglesOptions, AnglesView, Direction } from "../../host/types";
import { listOf, t } from "../../lib/texts";
import { edges, OPPOSITE, perfectCount, type Piece } from "./geometry";

export type Reading = AnglesOptions["reading"];

export function directionWord(direction: Direction): string {
  return t(`angles.direction.${direction}`);
}

/** The two directions on a card's front. A path walks the long edge towards the corner, so against its direction. */
export function readAs(card: string, reading: Reading): [long: Direction, short: Direction] {
  const [long, short] = edges(card);
  return [reading === "path" ? OPPOSITE[long] : long, short];
}

export function cardWords(card: string, reading: Reading): string {
  const [long, short] = readAs(card, reading).map(directionWord);
  return `${t("angles.three")} ${long}, ${t("angles.two")} ${short}`;
}

export function cellWords(cell: string): string {
  return t("angles.cell", { square: cell.slice(0, 2), floor: cell.slice(3) });
}

export function pieceWords({ card, cell }: Piece, reading: Reading): string {
  return t("angles.piece", { card: cardWords(card, reading), cell: cellWords(cell) });
}

export function outcomeWords(view: AnglesView, name: (seat: number) => string): string {
  const { seats, winners, board } = view;
  const [count, total] = [board.blocks.length, perfectCount(view)];
  if (seats.length === 1) return t(count === total ? "angles.end.perfect" : "angles.end.solo", { count, total });
  return winners.length ? t("angles.end.winner", { name: listOf(winners.map(name)) }) : t("angles.end.nobody");
}
