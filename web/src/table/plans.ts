/** A plan says who plays, and with which options. Each game's plan is stored, so one tap starts the same game again. */
import type { Signal } from "@preact/signals";
import * as v from "valibot";
import { onDevice } from "../host/client";
import { botLevels, nearestLevel } from "../host/tables";
import { BOT_LEVELS, type GameName } from "../host/types";
import { stored } from "../lib/storage";
import { t } from "../lib/texts";
import type { Game, Options } from "./game";
import { openNewTable } from "./newTable";
import { COLOUR_NAMES, Looks, personAt, type Person } from "./players";
import { seatNames } from "./words";

/** `open` is a seat for someone on another device. */
const KINDS = ["person", "open", ...BOT_LEVELS] as const;

/** The seats of kind `person` go to this device's people, in order. A name or looks here replace that person's own. */
const PlannedSeat = v.object({
  name: v.string(),
  kind: v.fallback(v.picklist(KINDS), "easy"),
  looks: v.optional(Looks),
});
export type PlannedSeat = v.InferOutput<typeof PlannedSeat>;

const Plan = v.object({
  seats: v.array(PlannedSeat),
  /** The seat that starts. In Stacko it builds the tower. */
  first: v.number(),
  /** The game's options, and two of the table's: `clock` (seconds for a turn, or `off`) and `hints` (`on` or `off`). */
  options: v.record(v.string(), v.string()),
});
export type Plan = v.InferOutput<typeof Plan>;

const AGAINST_A_BOT: Plan = {
  seats: [
    { name: "", kind: "person" },
    { name: "", kind: "easy" },
  ],
  first: 0,
  options: {},
};

export const plans: Record<GameName, Signal<Plan>> = {
  stacko: stored("plan.stacko", Plan, AGAINST_A_BOT),
  angles: stored("plan.angles", Plan, AGAINST_A_BOT),
};

export function setOptions(game: Game, options: Options): void {
  const plan = plans[game.name].value;
  plans[game.name].value = { ...plan, options: { ...plan.options, ...options } };
}

/** The place, among this device's people, of whoever sits in this seat or would be put in it. */
export function placeInPlan({ seats }: Plan, seat: number): number {
  return seats.slice(0, seat).filter(({ kind }) => kind === "person").length;
}

/** By seat, the person who plays on this device. */
export function plannedPeople(plan: Plan): (Person | undefined)[] {
  return plan.seats.map(({ name, kind, looks }, seat) => {
    const person = personAt(placeInPlan(plan, seat));
    return kind === "person" ? { ...person, ...looks, name: name || person.name } : undefined;
  });
}

/** The colour of the bot in this seat. Bots take the colours that the people leave, in order. */
export function botColour(plan: Plan, seat: number): Person["colour"] {
  const people = plannedPeople(plan);
  const free = COLOUR_NAMES.filter((colour) => !people.some((person) => person?.colour === colour));
  const earlier = plan.seats.slice(0, seat).filter(({ kind }) => kind !== "person" && kind !== "open");
  return plan.seats[seat]?.looks?.colour ?? free[earlier.length] ?? "grey";
}

function nameOf(person: Person | undefined, seat: number): string {
  return person?.name.trim() || t("setup.player", { number: seat + 1 });
}

export function plannedNames(plan: Plan): string[] {
  const people = plannedPeople(plan);
  const seats = plan.seats.map(({ kind }, seat) => ({
    name: nameOf(people[seat], seat),
    bot: kind === "person" || kind === "open" ? null : kind,
    open: kind === "open",
  }));
  return seatNames({ seats });
}

export function hasHelpingHand(options: object): boolean {
  return "mode" in options && options.mode === "hands";
}

/** Whether the flat view is on, and a game with these options cannot be played in it. */
export function needs3d(game: Game, options: object): boolean {
  const forced = game.forcedOptions?.() ?? {};
  return Object.entries(options).some(([name, value]) => name in forced && forced[name] !== value);
}

export function optionsOf(game: Game, plan: Plan): Options {
  const defaults = Object.entries(game.options).map(([key, values]) => [key, values[0] ?? ""] as const);

  return { ...Object.fromEntries(defaults), ...plan.options, ...game.forcedOptions?.() };
}

/** Whether people on different devices would play each other. */
export function isApart({ seats }: Plan): boolean {
  const people = seats.filter(({ kind }) => kind === "person" || kind === "open");
  return people.length > 1 && people.some(({ kind }) => kind === "open");
}

/** Who can take a seat in a new game with these options. */
export function kindsFor(options: Options): PlannedSeat["kind"][] {
  return ["person", ...(onDevice.value ? [] : ["open" as const]), ...botLevels(options)];
}

/** The plan, with a bot added if its options need more seats. With no server, everyone plays on this device. */
function seated(game: Game, plan: Plan): Plan {
  const added = AGAINST_A_BOT.seats.slice(plan.seats.length, game.leastSeats(optionsOf(game, plan)));
  const seats = plan.seats.map((seat): PlannedSeat =>
    seat.kind === "open" && onDevice.value ? { name: "", kind: "person" } : seat,
  );
  return { ...plan, seats: [...seats, ...added] };
}

/** The plan as it would be played, with the bots that the host can run. */
export function fitted(game: Game, plan: Plan): Plan {
  const seats = seated(game, plan).seats.map(({ name, kind }) => ({
    name,
    kind: kind === "person" || kind === "open" ? kind : nearestLevel(kind, optionsOf(game, plan)),
  }));
  return { ...plan, seats };
}

/** Creates and opens a table. Seat 0 moves first, so the seats are rotated to put the chosen player there. */
export function start(game: Game, wanted: Plan): Promise<void> {
  const plan = seated(game, wanted);
  const { clock, hints, ...options } = optionsOf(game, plan);
  const people = plannedPeople(plan);
  const seats = plan.seats.map(({ kind }, seat) => {
    if (kind !== "person")
      return kind === "open" ? { open: true as const } : { bot: kind, colour: botColour(plan, seat) };
    const person = people[seat];
    return { ...person, name: nameOf(person, seat), help: hasHelpingHand(options) && person?.help };
  });
  return openNewTable({
    game: game.name,
    ...(Number(clock) > 0 && { clock: Number(clock) }),
    ...(hints === "on" && isApart(plan) && { hints: true }),
    options: game.hostOptions?.(options) ?? options,
    seats: [...seats.slice(plan.first), ...seats.slice(0, plan.first)],
  });
}

function firstPerson({ seats }: Plan): PlannedSeat {
  return seats.find(({ kind }) => kind === "person") ?? { name: "", kind: "person" };
}

/** The plan, if it has an open seat. Otherwise, a plan for its first person and one guest. */
export function withGuests(plan: Plan): Plan {
  if (plan.seats.some(({ kind }) => kind === "open")) return plan;
  return { ...plan, first: 0, seats: [firstPerson(plan), { name: "", kind: "open" }] };
}

/** A plan of Stacko in which its first person builds for height, with no clock. */
export function alone(plan: Plan): Plan {
  return { seats: [firstPerson(plan)], first: 0, options: { ...plan.options, mode: "hands", clock: "off" } };
}
