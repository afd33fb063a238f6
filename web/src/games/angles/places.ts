/** The places that a held block snaps to, and the ways of getting from one to another. */
import type { Direction } from "../../host/types";
import { add, cellAt, cubes, distance, filled, FLOORS, foot } from "./geometry";
import { inside, pointOf, range, shape, SIDE, STEPS, type Piece, type Point } from "./geometry";

/** Floor by floor, each from the south-west, as the cells are numbered. */
export const CELLS: Point[] = range(FLOORS).flatMap((up) =>
  range(SIDE).flatMap((north) => range(SIDE).map((east): Point => [east, north, up])),
);

export function least<T>(items: readonly T[], cost: (item: T) => number): T | undefined {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}

/** Every place where the block fits with something under it. It need not balance there, nor have a way in. */
export function restingPlaces(card: string, blocks: readonly Piece[], floors = FLOORS): Piece[] {
  const taken = filled(blocks);
  const free = (cube: Point): boolean => inside(cube, floors) && !taken.has(cellAt(cube));
  const held = (cube: Point): boolean => cube[2] === 0 || taken.has(cellAt(add(cube, STEPS.D)));
  return CELLS.filter((corner) => shape(card, corner).every(free) && shape(card, corner).some(held)).map((corner) => ({
    card,
    cell: cellAt(corner),
  }));
}

/** The nearest place straight on from `from`. Going sideways, the block climbs or drops as the tower demands. */
export function placeToward(from: Piece, direction: Direction, places: readonly Piece[]): Piece | undefined {
  const step = STEPS[direction];
  const offset = (place: Piece): Point => add(pointOf(place.cell), pointOf(from.cell), -1);
  const ahead = (place: Piece): number => offset(place).reduce((sum, part, axis) => sum + part * (step[axis] ?? 0), 0);
  const inLine = places.filter((place) => {
    const [east, north] = add(offset(place), step, -ahead(place));
    return ahead(place) > 0 && east === 0 && north === 0;
  });
  return least(inLine, (place) => ahead(place) * FLOORS + Math.abs(offset(place)[2]));
}

/** The place meant by pointing at a free cell: one that covers it, a `favoured` one first, or else the nearest. */
export function placeOver(cell: Point, places: readonly Piece[], favoured: readonly Piece[]): Piece | undefined {
  return least(places, (place) => {
    const gap = Math.min(...cubes(place).map((cube) => distance(cube, cell)));
    return gap * 100 + (favoured.includes(place) ? 0 : 10) + distance(foot(place), cell);
  });
}

/** The move that plays `card` by putting down `piece`: a miss if the piece is turned another way. */
export function moveFor(card: string, piece: Piece): string {
  return `${card}@${piece.cell}${piece.card === card ? "" : `=${piece.card}`}`;
}
