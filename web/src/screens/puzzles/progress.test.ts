import { expect, test } from "vitest";
import { streak, type Solved } from "./progress";

const onTime = (...days: string[]): Solved[] => days.map((day) => ({ name: `daily-${day}`, day }));

test("a streak crosses a year, and lasts until a whole day is missed", () => {
  const entries = onTime("2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01");
  expect(["2027-01-01", "2027-01-02", "2027-01-03"].map((today) => streak(entries, today))).toEqual([3, 3, 0]);
});

test("a day that was caught up later does not mend a streak", () => {
  const entries = [...onTime("2027-03-27", "2027-03-29"), { name: "daily-2027-03-28", day: "2027-03-29" }];
  expect(streak(entries, "2027-03-29")).toBe(1);
});
