import { expect, test } from "vitest";
import { stretchesOf } from "./Graph";

test("a stretch is proved only between two proofs, and breaks where nothing is known", () => {
  const point = (chance: number, proved: boolean) => ({ chances: [1 - chance, chance], proved, best: null });
  const points = [point(0.5, false), point(0.25, false), null, point(0.5, false), point(0.75, false)];
  points.push(point(1, true), point(1, true), point(0, true), point(0, true));
  expect(stretchesOf(points, 1).map(({ proved, corners }) => [proved, corners.join(" ")])).toEqual([
    [false, "0,50 12.5,75"],
    [false, "37.5,50 50,25 62.5,0"],
    [true, "62.5,0 75,0 87.5,100 100,100"],
  ]);
});
