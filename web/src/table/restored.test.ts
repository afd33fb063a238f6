import { expect, test } from "vitest";
import { canFollow } from "./restored";

const known = { revision: 5, version: 2, game_number: 2, you: [1], moves: ["a", "b"], board: "deal", seats: ["Bo"] };

test.each([
  ["the same view", {}, true],
  ["a move", { revision: 6, version: 3, moves: ["a", "b", "c"] }, true],
  ["a take-back", { revision: 6, version: 3, moves: ["a"] }, true],
  ["a new name", { revision: 6, seats: ["Cy"] }, true],
  ["a lower revision", { revision: 4 }, false],
  ["a lower version", { revision: 9, version: 1 }, false],
  ["an earlier game", { revision: 9, version: 9, game_number: 1 }, false],
  ["a lost seat", { revision: 9, version: 9, you: [] }, false],
  ["other moves at the same revision", { moves: ["a", "x"] }, false],
  ["another deal at the same version", { revision: 6, board: "other" }, false],
  ["other people at the same revision", { seats: ["Cy"] }, false],
])("%s", (_, change, follows) => expect(canFollow(known, { ...known, ...change })).toBe(follows));
