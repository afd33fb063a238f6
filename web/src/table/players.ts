/** The people who play on this device. A game for two seats the first two of them, whichever game it is. */
import { computed } from "@preact/signals";
import * as v from "valibot";
import type { View } from "../host/types";
import { ANIMALS, COLOURS, type PlayerColour } from "../lib/looks";
import { stored, storedList } from "../lib/storage";

export const COLOUR_NAMES = Object.keys(COLOURS) as PlayerColour[];

export const Looks = v.object({ animal: v.picklist(ANIMALS), colour: v.picklist(COLOUR_NAMES) });

/** An empty name stands for the default name. `help` is the helping hand. */
export const Person = v.object({ name: v.string(), ...Looks.entries, help: v.boolean() });
export type Person = v.InferOutput<typeof Person>;

const remembered = storedList("players", Person);
/** The name under which an earlier release joined tables. */
const guestName = stored("name", v.string(), "");

export const hasChosen = computed(() => remembered.value.length > 0);

/** The remembered people, and then a new one for each colour that is left. */
export const people = computed((): Person[] => {
  const known = remembered.value;
  const animals = ANIMALS.filter((animal) => !known.some((person) => person.animal === animal));
  const colours = COLOUR_NAMES.filter((colour) => !known.some((person) => person.colour === colour));
  const added = colours.map((colour, index) => ({
    name: known.length + index === 0 ? guestName.value : "",
    animal: animals[index] ?? ANIMALS[0],
    colour,
    help: false,
  }));
  return [...known, ...added];
});

export function personAt(place: number): Person {
  return people.value[place] ?? { name: "", animal: ANIMALS[0], colour: "grey", help: false };
}

/** Whoever had the new colour gets the old one. */
export function changePerson(place: number, change: Partial<Person>): void {
  const { colour } = personAt(place);
  remembered.value = people.value.map((person, index) => {
    if (index === place) return { ...person, ...change };
    return person.colour === change.colour ? { ...person, colour } : person;
  });
}

/** Moves someone who stops playing to a later place, where they are the next to be added again. */
export function movePerson(place: number, to: number): void {
  const others = people.value.filter((_, index) => index !== place);
  remembered.value = [...others.slice(0, to), personAt(place), ...others.slice(to)];
}

export function personIn({ seats, players }: View, seat: number): Person {
  const { animal, colour, help } = players[seat] ?? personAt(seat);
  return { name: seats[seat]?.name ?? "", animal, colour, help };
}

export function looksIn(view: View, seat: number): v.InferOutput<typeof Looks> {
  return v.parse(Looks, personIn(view, seat));
}

/** The place of the person in a seat, or -1. A table may have given them another colour, or a default name. */
export function placeOf({ name, animal, colour }: Person): number {
  return people.value.findIndex(
    (own) => own.animal === animal && (own.name ? own.name === name : own.colour === colour),
  );
}
