import { expect, test } from "vitest";
import { seatNames } from "./words";

const seatsOf = (...names: string[]) => names.map((name) => ({ name, bot: null, open: false }));

test("namesakes keep their numbers when a rematch turns the seats", () => {
  const seats = seatsOf("Mira", "Mira");
  expect(seatNames({ seats, players: [{ person: 0 }, { person: 1 }] })).toEqual(["Mira 1", "Mira 2"]);
  expect(seatNames({ seats, players: [{ person: 1 }, { person: 0 }] })).toEqual(["Mira 2", "Mira 1"]);
});

test("a number never makes two names alike", () => {
  expect(seatNames({ seats: seatsOf("Ana", "Ana", "Ana 1") })).toEqual(["Ana 2", "Ana 3", "Ana 1"]);
  expect(new Set(seatNames({ seats: seatsOf("Ana 1", "Ana 1", "Ana", "Ana", "Ana 1 1", "Ana 2") })).size).toBe(6);
});
