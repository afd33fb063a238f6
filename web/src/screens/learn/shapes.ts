/** The geometry of the lessons: where a lowered block comes down, what a tower looks like, and how to turn to a card. */
import { BEARINGS, cellAt, cubes, FLOORS, height, range, shape, SIDE, turned } from "../../games/angles/geometry";
import type { Piece, Point, Quarter } from "../../games/angles/geometry";
import type { Views } from "../../host/types";

/** The block lowered with its corner over a square, or as near as keeps it on the field. None if it lands too high. */
export function lowered(tower: readonly Piece[], card: string, [east, north]: Point): Piece | undefined {
  const arms = shape(card);
  const within = (wanted: number, axis: 0 | 1): number => {
    const reach = arms.map((arm) => arm[axis]);
    return Math.min(Math.max(wanted, -Math.min(...reach)), SIDE - 1 - Math.max(...reach));
  };
  const [x, y, built] = [within(east, 0), within(north, 1), tower.flatMap(cubes)];
  const roof = (arm: Point): number =>
    Math.max(0, ...built.filter((cube) => cube[0] === x + arm[0] && cube[1] === y + arm[1]).map((cube) => cube[2] + 1));
  const up = Math.max(...arms.map((arm) => roof(arm) - arm[2]));
  return arms.every((arm) => up + arm[2] < FLOORS) ? { card, cell: cellAt([x, y, up]) } : undefined;
}

/** The block resting in the middle of the empty field. */
export function centred(card: string): Piece {
  const arms = shape(card);
  const middle = (axis: 0 | 1): number => {
    const reach = arms.map((arm) => arm[axis]);
    return Math.floor((SIDE - 1 - Math.min(...reach) - Math.max(...reach)) / 2);
  };
  return { card, cell: cellAt([middle(0), middle(1), -Math.min(...arms.map((arm) => arm[2]))]) };
}

export function viewsOf(tower: readonly Piece[]): Views {
  const all = tower.flatMap(cubes);
  const outline = (across: 0 | 1, upward: 1 | 2, rows: number): string[] =>
    range(rows)
      .reverse()
      .map((y) => range(SIDE).map((x) => (all.some((cube) => cube[across] === x && cube[upward] === y) ? "#" : ".")))
      .map((row) => row.join(""));
  return { top: outline(0, 1, SIDE), front: outline(0, 2, height(tower)), side: outline(1, 2, height(tower)) };
}

const QUARTERS: Quarter[] = [["N", "E"], ["N", "W"], ...BEARINGS.map((to): Quarter => ["U", to])];

/** The first of the fewest quarter turns that lead from one card to another. */
export function firstTurn(from: string, to: string): Quarter | undefined {
  const firsts = new Map<string, Quarter | undefined>([[from, undefined]]);
  for (const [card, first] of firsts) {
    for (const quarter of QUARTERS) {
      if (!firsts.has(turned(card, quarter))) firsts.set(turned(card, quarter), first ?? quarter);
    }
  }
  return firsts.get(to);
}
