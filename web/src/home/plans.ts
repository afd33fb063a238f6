/** Who plays and by which options: kept per game, so that one tap starts the same again. */
import type { Signal } from "@preact/signals";
import { BOT_LEVELS, type BotLevel, type GameName, type StackoView } from "../api/types";
import { GAMES } from "../app/games";
import { flat } from "../app/prefs";
import { stored } from "../app/storage";
import { sitDown } from "../app/tables";
import { t } from "../app/texts";

export interface PlannedSeat {
  /** Empty for the default name. */
  name: string;
  /** `open`: someone on another device. */
  kind: "person" | "open" | BotLevel;
}

export interface Plan {
  seats: PlannedSeat[];
  /** The seat that starts; in Stacko it builds the tower. */
  first: number;
  /** The game's options, `clock`: the seconds for a turn, or `off`, and `hints`: `on` or `off`. */
  options: Record<string, string>;
}

export const KINDS: PlannedSeat["kind"][] = ["person", "open", ...BOT_LEVELS];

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
  if (kind === "open") return t("people.open");
  return kind === "person" ? name.trim() || t("setup.player", { number: index + 1 }) : t(`bot.${kind}`);
}

export function optionsOf(game: GameName, plan: Plan): Record<string, string> {
  const defaults = Object.entries(GAMES[game].options).map(([key, values]) => [key, values[0] ?? ""] as const);
  // A game by hand cannot be played in the flat view.
  const seen = game === "stacko" && flat.value ? { mode: "steady" } : undefined;
  return { ...Object.fromEntries(defaults), ...plan.options, ...seen };
}

export function leastSeats(options: Record<string, string>): number {
  return options.mode === "steady" ? 2 : 1;
}

/** Whether people on different devices would play each other. */
export function isApart({ seats }: Plan): boolean {
  const people = seats.filter(({ kind }) => kind === "person" || kind === "open");
  return people.length > 1 && people.some(({ kind }) => kind === "open");
}

/** The plan with seats that its options allow. */
export function fitted(game: GameName, plan: Plan): Plan {
  const options = optionsOf(game, plan);
  const seats = plan.seats.map((seat): PlannedSeat => (KINDS.includes(seat.kind) ? seat : { ...seat, kind: "easy" }));
  return { ...plan, seats: [...seats, ...AGAINST_A_BOT.seats.slice(seats.length, leastSeats(options))] };
}

/** Seat 0 starts, so the table is turned until the chosen player sits there. */
export function start(game: GameName, wanted: Plan): Promise<void> {
  const plan = fitted(game, wanted);
  const seats = plan.seats.map((seat, index) =>
    seat.kind === "person"
      ? { name: plannedName(seat, index) }
      : seat.kind === "open"
        ? { open: true as const }
        : { bot: seat.kind },
  );
  const { levels, clock, hints, ...options } = optionsOf(game, plan);
  return sitDown({
    game,
    ...(Number(clock) > 0 && { clock: Number(clock) }),
    ...(hints === "on" && isApart(plan) && { hints: true }),
    options: levels && options.match === "off" ? { ...options, levels: Number(levels) } : options,
    seats: [...seats.slice(plan.first), ...seats.slice(0, plan.first)],
  });
}

/** The plan, for its first person and people elsewhere. */
export function withGuests(plan: Plan): Plan {
  if (plan.seats.some(({ kind }) => kind === "open")) return plan;
  const name = plan.seats.find(({ kind }) => kind === "person")?.name ?? "";
  return {
    ...plan,
    first: 0,
    seats: [
      { name, kind: "person" },
      { name: "", kind: "open" },
    ],
  };
}

/** Starts a steady game for the players of a game by hand. */
export function playSteady({ seats, options, you }: StackoView): Promise<void> {
  const planned = seats.map(({ name, bot }, seat): PlannedSeat => ({
    name,
    kind: bot ?? (you.includes(seat) ? "person" : "open"),
  }));
  return start("stacko", { seats: planned, first: 0, options: { ...options, mode: "steady" } });
}
