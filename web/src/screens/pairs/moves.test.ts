import { expect, test } from "vitest";
import type { View } from "../../host/types";
import { movesOf } from "./moves";

const second = {
  game_number: 2,
  moves: ["ES@b3.1", "NW@d1.1=EN", "WU@c3.1^NU", "SU@a2.1=SD^NU"],
  movers: [0, 1, 1, 0],
  players: [{ person: 1 }, { person: 0 }],
} as View;

test("a move belongs to the person, whose seat a rematch has changed", () => {
  expect(movesOf(second, 0).map(([person, { number, answer }]) => [person, number, answer])).toEqual([
    [1, 0, "ES"],
    [0, 1, "NW=EN"],
    [0, 2, "WU"],
    [1, 3, "SU=SD"],
  ]);
});

test.each([0, 2 ** 31 - 2 ** 20 - 2, 2 ** 32 - 1])("each game has its own go, in range, from the seed %i", (seed) => {
  const goes = [1, 2].map((game_number) => movesOf({ ...second, game_number }, seed)[0]?.[1].go ?? 0);
  expect(goes[0]).not.toBe(goes[1]);
  expect(goes.every((go) => go >= 2 ** 20 && go < 2 ** 31)).toBe(true);
});
