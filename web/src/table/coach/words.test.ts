import { expect, test } from "vitest";
import { swingPercents } from "./words";

test("only the proved end of a swing is shown as 0% or 100%", () => {
  const point = (proved: boolean) => ({ chances: [], proved, best: null });
  const swing = { ply: 1, seat: 1, before: 1, after: 0, proved: false };
  expect(swingPercents(swing, [point(false), point(true)])).toEqual(["99%", "0%"]);
  expect(swingPercents(swing, [point(true), point(false)])).toEqual(["100%", "1%"]);
  expect(swingPercents({ ...swing, proved: true }, [point(false), point(true)])).toEqual(["100%", "0%"]);
});
