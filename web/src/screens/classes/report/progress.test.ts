import { expect, it } from "vitest";
import type { Figures } from "../../../host/types";
import { headlineOf, trendOf } from "./progress";

const round = (right: number, tasks: number, level = 1) => ({ right, tasks, level, at: null, mistakes: {} });

it.each([
  ["better", round(0, 4), round(4, 4)],
  ["harder", round(3, 4), round(3, 4, 2)],
  ["climbing", round(0, 4), round(0, 4, 2)],
  ["easier", round(2, 4, 3), round(4, 4)],
  ["fewer", round(4, 4), round(4, 8)],
  ["same", round(2, 4), round(4, 8)],
  ["perfect", round(4, 4), round(4, 4)],
  ["early", round(2, 4), round(1, 1)],
])("calls a change %s", (trend, then, now) => expect(trendOf({ source: "lessons", then, now })).toBe(trend));

it("leads with the fixed tasks only once both rounds are whole", () => {
  const lessons = { words: { then: round(0, 4), now: round(4, 4) }, naming: { then: round(1, 4), now: null } };
  const after = (tasks: number) =>
    headlineOf({ lessons, check: { then: round(6, 12), now: round(5, tasks) } } as unknown as Figures);
  expect(after(5)).toEqual({ source: "lessons", ...lessons.words });
  expect(after(12)?.source).toBe("check");
});
