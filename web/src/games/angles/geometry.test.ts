import { describe, expect, it } from "vitest";
import {
  CARDS,
  cellAt,
  cubes,
  foot,
  height,
  inside,
  pieceOf,
  shape,
  turnBearing,
  turned,
  type Quarter,
} from "./geometry";
import { CELLS, moveFor, placeOver, placeToward, restingPlaces } from "./places";

const QUARTERS: Quarter[] = [
  ["U", "N"],
  ["U", "E"],
  ["U", "S"],
  ["U", "W"],
  ["N", "E"],
  ["N", "W"],
];

describe("a block", () => {
  it("has 24 orientations and 992 places in the box", () => {
    expect(new Set(CARDS).size).toBe(24);
    expect(
      CARDS.flatMap((card) => CELLS.filter((cell) => shape(card, cell).every((cube) => inside(cube, 6)))),
    ).toHaveLength(992);
  });

  it("runs from its corner cube", () => {
    expect(cubes(pieceOf("ES@b3.2")).map(cellAt)).toEqual(["b3.2", "c3.2", "d3.2", "b2.2"]);
    expect(cellAt(foot(pieceOf("DN@b1.3")))).toBe("b1.1");
    expect(height([pieceOf("UN@a1.2")])).toBe(4);
  });

  it("turns as a solid does", () => {
    expect(turned("EN", ["N", "E"])).toBe("SE");
    expect(turned("EN", ["U", "N"])).toBe("ED");
    for (const quarter of QUARTERS) expect(CARDS.map((card) => turned(card, quarter)).sort()).toEqual(CARDS.toSorted());
  });

  it("reaches every orientation in three presses of the pad", () => {
    let reached = ["EN"];
    for (let presses = 0; presses < 3; presses++) {
      reached = reached.flatMap((card) => [card, ...QUARTERS.map((quarter) => turned(card, quarter))]);
    }
    expect(new Set(reached).size).toBe(24);
  });
});

it("veers both ways round the compass", () => {
  expect([turnBearing("N", -1), turnBearing("W", 1), turnBearing("E", 2), turnBearing("N", -3)]).toEqual([
    "W",
    "N",
    "W",
    "E",
  ]);
});

describe("places", () => {
  const tower = [pieceOf("UE@b2.1")];
  const places = restingPlaces("NE", tower);

  it("on the empty field are the 176 legal ones and the 32 that would tip", () => {
    expect(CARDS.flatMap((card) => restingPlaces(card, []))).toHaveLength(176 + 32);
  });

  it("stay under the top floor of a short game", () => {
    expect(restingPlaces("NE", tower, 4).map(({ cell }) => cell)).toContain("b1.4");
    expect(restingPlaces("NE", tower, 3).map(({ cell }) => cell)).not.toContain("b1.4");
  });

  it("neither float nor overlap", () => {
    const cells = places.map(({ cell }) => cell);
    expect(cells).toContain("b1.4");
    expect(cells).not.toContain("b1.1");
    expect(cells).not.toContain("c1.3");
  });

  it("are reached sideways by climbing, and upwards in the same column", () => {
    expect(placeToward(pieceOf("NE@a1.1"), "E", places)?.cell).toBe("b1.4");
    expect(placeToward(pieceOf("NE@a1.1"), "W", places)).toBeUndefined();
    const upright = restingPlaces("UN", [pieceOf("ED@a1.2")]);
    expect(placeToward(pieceOf("UN@b1.3"), "D", upright)).toBeUndefined();
    expect(placeToward(pieceOf("EN@b1.1"), "U", [pieceOf("EN@b1.3"), pieceOf("EN@a1.2")])?.cell).toBe("b1.3");
  });

  it("under a tap cover the cell, the favoured one first", () => {
    const flat = restingPlaces("EN", []);
    expect(placeOver([1, 1, 0], flat, [])?.cell).toBe("b2.1");
    const favoured = flat.filter(({ cell }) => cell === "a2.1" || cell === "a3.1");
    expect(placeOver([1, 1, 0], flat, favoured)?.cell).toBe("a2.1");
  });

  it("make a miss when the block is not turned as the card says", () => {
    expect(moveFor("ES", pieceOf("ES@b3.2"))).toBe("ES@b3.2");
    expect(moveFor("ES", pieceOf("EN@b3.2"))).toBe("ES@b3.2=EN");
  });
});
