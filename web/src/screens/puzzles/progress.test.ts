import { expect, test } from "vitest";
import { freshName, shownRule, solvedRule, streak, unfinishedRule, type Solved } from "./progress";

const onTime = (...days: string[]): Solved[] => days.map((day) => ({ name: `daily-${day}`, day }));

test("a streak crosses a year, and lasts until a whole day is missed", () => {
  const entries = onTime("2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01");
  expect(["2027-01-01", "2027-01-02", "2027-01-03"].map((today) => streak(entries, today))).toEqual([3, 3, 0]);
});

test("a day that was caught up later does not mend a streak", () => {
  const entries = [...onTime("2027-03-27", "2027-03-29"), { name: "daily-2027-03-28", day: "2027-03-29" }];
  expect(streak(entries, "2027-03-29")).toBe(1);
});

test("a new puzzle is an unsolved one, until every one is solved", () => {
  const entries = [0, 1, 3].map((seed) => `tower-easy-${seed}`);
  const picks = (seeds: number) => new Set(Array.from({ length: 100 }, () => freshName("tower-easy", seeds, entries)));
  expect(picks(4)).toEqual(new Set(["tower-easy-2"]));
  expect(picks(2)).toEqual(new Set(["tower-easy-0", "tower-easy-1"]));
});

test("a backup joins the best day of a solved puzzle, the day of a begun one, and the shown solutions", () => {
  const on = (day: number) => [{ name: "daily-2027-03-15", day: `2027-03-${day}` }];
  expect([solvedRule.merge(on(14), on(16)), solvedRule.merge(on(15), on(14))]).toEqual([on(16), on(15)]);
  const begun = { name: "daily-2027-03-15", moves: [], day: "2027-03-15" };
  expect(unfinishedRule.merge([begun], [{ name: begun.name, moves: ["1a-a"] }])).toEqual([
    { ...begun, moves: ["1a-a"] },
  ]);
  expect(shownRule.merge(["a", "b"], ["b", "c"])).toEqual(["a", "b", "c"]);
});
