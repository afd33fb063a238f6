import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BACK_SOON_MS, trackAttendance, type Attendance } from "./attendance";

let shown: Attendance;
let note: ReturnType<typeof trackAttendance>;
const present = (...seats: number[]): void => note({ seats, host: seats.includes(0), watchers: 0 });

beforeEach(() => {
  vi.useFakeTimers();
  note = trackAttendance((attendance) => (shown = attendance));
});
afterEach(() => void vi.useRealTimers());

test("a newcomer waits before taking anyone for gone", () => {
  present(1);
  vi.advanceTimersByTime(BACK_SOON_MS - 1);
  expect(shown.lately).toBeNull();
  vi.advanceTimersByTime(1);
  expect(shown.lately).toEqual({ seats: [1], host: false });
});

test("the wait starts again each time someone leaves", () => {
  for (const stay of [10 * BACK_SOON_MS, 1000]) {
    present(0, 1);
    vi.advanceTimersByTime(stay);
    present(1);
    vi.advanceTimersByTime(BACK_SOON_MS - 1);
    expect(shown.lately?.host).toBe(true);
  }
  vi.advanceTimersByTime(1);
  expect(shown.lately).toEqual({ seats: [1], host: false });
});
