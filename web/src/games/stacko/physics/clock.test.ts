import { afterEach, expect, it, vi } from "vitest";
import { toOwnTime, toSharedTime } from "./clock";

afterEach(() => vi.restoreAllMocks());

function at(date: number, own: number): void {
  vi.spyOn(Date, "now").mockReturnValue(date);
  vi.spyOn(performance, "now").mockReturnValue(own);
}

it.each([
  ["keeps a tap's age, whatever the two clocks read", 1e12 + 10, 485],
  ["takes a tap as new if the date was set back meanwhile", 1e12 - 3_600_000, 500],
  ["takes a tap as new if the device slept meanwhile", 1e12 + 3_600_000, 500],
])("%s", (_, arrival, expected) => {
  at(1e12, 70_000);
  const sent = toSharedTime(69_995);
  at(arrival, 500);
  expect(toOwnTime(sent)).toBe(expected);
});
