/** The coach's sentences that both games share. */
import type { Decisive, Hint, Review, View } from "../../host/types";
import { hasText, languageTag, t } from "../../lib/texts";
import type { Game } from "../game";
import { seatName } from "../words";

export type Turning = NonNullable<Review["turning"]>;

export function reasonWords(game: Game, { seats, players }: View, hint: Hint): string {
  const { seat, count = 0, before = 0, after = 0 } = hint.params;
  const { reason, blocks } = game.hintTerms?.(hint) ?? { reason: hint.reason, blocks: "" };
  const key = `coach.reason.${reason}`;
  return hasText(key) ? t(key, { name: seatName(seats, seat ?? 0, players), blocks, count, before, after }) : "";
}

/** Only a proof is ever 0% or 100%. */
function percent(chance: number, proved: boolean): string {
  const share = proved ? chance : Math.min(Math.max(chance, 0.01), 0.99);
  return new Intl.NumberFormat(languageTag(), { style: "percent" }).format(share);
}

/** A seat's chances before and after a move. One of them may be proved although the change is not. */
export function swingPercents({ ply, before, after, proved }: Turning, points: Review["points"]): [string, string] {
  const at = (index: number, chance: number): string => percent(chance, proved || points[index]?.proved === true);
  return [at(ply - 1, before), at(ply, after)];
}

export function blocksIn(game: Game, view: View, share: number): number {
  return Math.round(share * (game.soloBlocks?.(view) ?? 0));
}

/** A review can show any player's chances, so it says whose they are. */
export function chanceWords(name: string, chance: number, proved: boolean): string {
  if (!proved) return t("coach.point.chance", { name, chance: percent(chance, false) });
  return t(chance > 0.5 ? "coach.point.won" : "coach.point.lost", { name });
}

export function reachWords(count: number, proved: boolean): string {
  return t(proved ? "coach.claim.most" : "coach.claim.reach", { count });
}

export function isProved({ outlook, proved }: Hint): boolean {
  return outlook?.proved ?? proved;
}

/** While the tower falls, the hint's move is the fall itself, so there is nothing to point out. */
export function isFalling({ reason }: Hint): boolean {
  return reason === "stacko-falling";
}

/** What the hint promises. It is empty where there is nothing to win. */
export function claimWords({ chance, proved, outlook }: Hint): string {
  if (outlook) return reachWords(outlook.blocks, outlook.proved);
  if (chance === null) return "";
  if (!proved) return t("coach.claim.chance", { chance: percent(chance, false) });
  return t(chance > 0.5 ? "coach.claim.wins" : "coach.claim.lost");
}

/** All that the hint says, for screen readers. */
export function hintWords(game: Game, view: View, hint: Hint): string {
  const reason = reasonWords(game, view, hint);
  if (isFalling(hint)) return reason;
  return [game.moveWords(view, hint.move), reason, claimWords(hint) || t("coach.claim.estimate")].join(" ");
}

/** What happened in a mistake, and the better move if it is another one. `view` is the position before it. */
export function mistakeWords(game: Game, view: View, name: string, { played, better }: Decisive): [string, string] {
  const [made, advised] = [game.moveName(view, played), game.moveName(view, better.move)];
  const advice = t("coach.better", { move: advised });
  if (game.isMiss?.(played)) return [t("coach.missed", { name }), made === advised ? "" : advice];
  // By hand, the tower can fall on the very block that the coach would have taken.
  if (played.endsWith("!") && better.move.startsWith(played.slice(0, -1))) return [t("coach.fell", { name }), ""];
  return [t("coach.played", { name, move: made }), advice];
}
