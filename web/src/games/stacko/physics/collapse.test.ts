import { init } from "@dimforge/rapier3d-deterministic-compat";
import { beforeAll, expect, test } from "vitest";
import { BLOCK } from "../layout";
import { collapse } from "./collapse";

beforeAll(init);

test.each([
  [12, 1, "...", "b"],
  [12, 6, "a..", "b"],
  [12, 7, "..c", "a"],
  [12, 11, "...", "b"],
  [12, 11, "a..", "c"],
  [24, 22, "a..", "b"],
])(
  "a tower of %i levels comes down when level %i is left as %s",
  (height, gap, left, slot) => {
    let id = 1;
    const levels = Array.from({ length: height }, (_, index) =>
      [...(index + 1 === gap ? left : "abc")].map((request) => (request === "." ? null : { id: id++, face: "R1" })),
    );
    const { poses } = [...collapse({ levels, taken: 0, from: `${gap}${slot}`, end: 1 })].at(-1);
    const above = levels.slice(gap).flat();
    const heights = above.map((block) => poses[block.id * 7 + 1]);
    expect(Math.max(...heights)).toBeLessThan(Math.max(0.7 * height, 2) * BLOCK.height);
  },
  60_000,
);
