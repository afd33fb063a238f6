/** The coach's sentences that both games share. */
import type { Hint, View } from "../../host/types";
import { hasText, languageTag, t } from "../../lib/texts";
import type { Game } from "../game";
import { seatName } from "../words";

export function reasonWords(game: Game, { seats }: View, hint: Hint): string {
  const { seat, count = 0, before = 0, after = 0 } = hint.params;
  const { reason, blocks } = game.hintTerms?.(hint) ?? { reason: hint.reason, blocks: "" };
  const key = `coach.reason.${reason}`;
  return hasText(key) ? t(key, { name: seatName(seats, seat ?? 0), blocks, count, before, after }) : "";
}

/** Only a proof is ever 0% or 100%. */
export function percent(chance: number, proved: boolean): string {
  const share = proved ? chance : Math.min(Math.max(chance, 0.01), 0.99);
  return new Intl.NumberFormat(languageTag(), { style: "percent" }).format(share);
}

export function blocksIn(game: Game, view: View, share: number): number {
  return Math.round(share * (game.soloBlocks?.(view) ?? 0));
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

/** What the hint promises. A server leaves this empty where there is nothing to win. */
export function claimWords({ chance, proved, outlook }: Hint, onDevice: boolean): string {
  if (outlook) return reachWords(outlook.blocks, outlook.proved);
  if (chance === null) return onDevice && !proved ? t("coach.claim.estimate") : "";
  return proved && chance > 0.5 ? t("coach.claim.wins") : chanceWords(chance, proved);
}
