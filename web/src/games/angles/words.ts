/** Cards, places and results in the page's language. */
import type { AnglesOptions, AnglesView, Direction } from "../../host/types";
import { listOf, t } from "../../lib/texts";
import { CARDS, edges, OPPOSITE, type Piece } from "./geometry";

export type Reading = AnglesOptions["reading"];

export function directionWord(direction: Direction): string {
  return t(`angles.direction.${direction}`);
}

/** The two directions on a card's front. A path walks the long edge towards the corner, so against its direction. */
export function worded(card: string, reading: Reading): { long: string; short: string } {
  const [long, short] = edges(card);
  return { long: directionWord(reading === "path" ? OPPOSITE[long] : long), short: directionWord(short) };
}

export function cardWords(card: string, reading: Reading): string {
  const { long, short } = worded(card, reading);
  return `${t("angles.three")} ${long}, ${t("angles.two")} ${short}`;
}

export function cellWords(cell: string): string {
  return t("angles.cell", { square: cell.slice(0, 2), floor: cell.slice(3) });
}

export function pieceWords({ card, cell }: Piece, reading: Reading): string {
  return t("angles.piece", { card: cardWords(card, reading), cell: cellWords(cell) });
}

export function outcomeWords({ seats, winners, board }: AnglesView, name: (seat: number) => string): string {
  const count = board.blocks.length;
  if (seats.length === 1) return t(count === CARDS.length ? "angles.end.perfect" : "angles.end.solo", { count });
  return winners.length ? t("angles.end.winner", { name: listOf(winners.map(name)) }) : t("angles.end.nobody");
}
