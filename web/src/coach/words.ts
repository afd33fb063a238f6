/** The coach's sentences. A `view` is the position in which the move is made. */
import { CARDS, pieceOf } from "../angles/geometry";
import { cardWords, cellWords, pieceWords } from "../angles/words";
import type { Hint, View } from "../api/types";
import { hasText, languageTag, t } from "../app/texts";
import { blockAt, partsOf, placeOf } from "../stacko/layout";
import { blockName, faceName, shownFace, slotName } from "../stacko/words";
import { seatName } from "../table/words";

/** What to do, as an instruction. */
export function moveWords(view: View, move: string): string {
  if (view.game === "angles") {
    const { card, cell } = pieceOf(move);
    return t("coach.place", { card: cardWords(card, view.options.reading), cell: cellWords(cell) });
  }
  const { from, to, call } = partsOf(move, view.board);
  const block = blockName(shownFace(view, blockAt(view.board, from)?.face ?? ""), from);
  return [
    t("coach.take", { block }),
    ...(to ? [t("coach.lay", { slot: slotName(to) })] : []),
    ...(call ? [t("coach.call", { colour: t(`stacko.colour.${call}`) })] : []),
  ].join(" ");
}

/** A move's short name. */
export function moveName(view: View, move: string): string {
  if (view.game === "angles") return pieceWords(pieceOf(move), view.options.reading);
  const face = faceName(shownFace(view, blockAt(view.board, placeOf(move))?.face ?? ""));
  return face ? `${face} (${move})` : move;
}

export function reasonWords({ game, seats }: View, { reason, params }: Hint): string {
  const { colour, number, seat, count = 0, before = 0, after = 0 } = params;
  // In Stacko, pulling the tower down is a move too.
  const key = `coach.reason.${game === "stacko" && reason === "only-move" ? "only-safe" : reason}`;
  const kind = colour ? (number ? "either" : "colour") : number ? "number" : "any";
  const blocks = t(`coach.blocks.${kind}`, { colours: t(`stacko.colours.${colour}`), number: number ?? "" });
  return hasText(key) ? t(key, { name: seatName(seats, seat ?? 0), blocks, count, before, after }) : "";
}

/** Only a proof is ever 0% or 100%. */
export function percent(chance: number, proved: boolean): string {
  const share = proved ? chance : Math.min(Math.max(chance, 0.01), 0.99);
  return new Intl.NumberFormat(languageTag(), { style: "percent" }).format(share);
}

export function blocksIn(share: number): number {
  return Math.round(share * CARDS.length);
}

export function chanceWords(chance: number, proved: boolean): string {
  if (!proved) return t("coach.claim.chance", { chance: percent(chance, false) });
  return t(chance > 0.5 ? "coach.claim.won" : "coach.claim.lost");
}

export function reachWords(count: number, proved: boolean): string {
  return t(proved ? "coach.claim.most" : "coach.claim.reach", { count });
}

export function isProved({ outlook, proved }: Hint): boolean {
  return outlook?.proved ?? proved;
}

/** What the hint promises; empty where there is nothing to win. */
export function claimWords({ chance, proved, outlook }: Hint): string {
  if (outlook) return reachWords(outlook.blocks, outlook.proved);
  if (chance === null) return "";
  return proved && chance > 0.5 ? t("coach.claim.wins") : chanceWords(chance, proved);
}
