/** Who plays and by which options: kept per game, so that one tap starts the same again. */
import type { Signal } from "@preact/signals";
import type { TableRequest } from "../api/client";
import type { BotLevel, GameName } from "../api/types";
import { GAMES } from "../app/games";
import { stored } from "../app/storage";
import { t } from "../app/texts";

export interface PlannedSeat {
  /** Empty for the default name. */
  name: string;
  kind: "person" | BotLevel;
}

export interface Plan {
  seats: PlannedSeat[];
  /** The seat that starts; in Stacko it builds the tower. */
  first: number;
  options: Record<string, string>;
}

const AGAINST_A_BOT: Plan = {
  seats: [
    { name: "", kind: "person" },
    { name: "", kind: "easy" },
  ],
  first: 0,
  options: {},
};

export const plans: Record<GameName, Signal<Plan>> = {
  stacko: stored("plan.stacko", AGAINST_A_BOT),
  angles: stored("plan.angles", AGAINST_A_BOT),
};

export function plannedName({ name, kind }: PlannedSeat, index: number): string {
  return kind === "person" ? name.trim() || t("setup.player", { number: index + 1 }) : t(`bot.${kind}`);
}

export function optionsOf(game: GameName, plan: Plan): Record<string, string> {
  const defaults = Object.entries(GAMES[game].options).map(([key, values]) => [key, values[0] ?? ""] as const);
  return { ...Object.fromEntries(defaults), ...plan.options };
}

/** Seat 0 starts, so the table is turned until the chosen player sits there. */
export function requestFor(game: GameName, plan: Plan): TableRequest {
  const seats = plan.seats.map((seat, index) =>
    seat.kind === "person" ? { name: plannedName(seat, index) } : { bot: seat.kind },
  );
  return { game, options: optionsOf(game, plan), seats: [...seats.slice(plan.first), ...seats.slice(0, plan.first)] };
}
