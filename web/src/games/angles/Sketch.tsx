/** Still pictures of a block or a tower, with no WebGL. */
import { blockCubes, bounds, dottedCubes, facets, INK, slant, STRIPE, type Cube, type Facet } from "./drawing";
import { height, pointOf, range, SIDE, type Piece, type Point } from "./geometry";

/** Wide enough for a block in any orientation, so that all are drawn to one scale. */
const BLOCK_FRAME = 4.15;

function Mark({ corners, mark }: Facet) {
  const [[x, y] = [0, 0], [x1, y1] = [0, 0], , [x2, y2] = [0, 0]] = corners;
  const onFace = `matrix(${[x1 - x, y1 - y, x2 - x, y2 - y, x, y].join()})`;
  if (mark === "cross") return <path d="m.3.3.4.4m0-.4-.4.4" transform={onFace} stroke="#8c1d16" stroke-width="0.13" />;
  return <circle cx="0.5" cy="0.5" r="0.18" transform={onFace} fill={INK} stroke="none" />;
}

export function Facets({ drawn }: { drawn: Facet[] }) {
  return (
    <g stroke={INK} stroke-width="0.05" stroke-linejoin="round">
      {drawn.flatMap((facet) => [
        <polygon points={facet.corners.join(" ")} fill={facet.colour} />,
        <polygon points={facet.corners.join(" ")} fill={facet.shade} stroke="none" />,
        facet.mark && <Mark {...facet} />,
      ])}
    </g>
  );
}

export function BlockSketch({ card, colour }: { card: string; colour?: string }) {
  return <CubesSketch cubes={dottedCubes(card, colour)} />;
}

/** The cubes of one block, or of a part of one. */
export function CubesSketch({ cubes }: { cubes: Cube[] }) {
  const drawn = facets(cubes);
  const { x, y } = bounds(drawn);
  const viewBox = [x - BLOCK_FRAME / 2, y - BLOCK_FRAME / 2, BLOCK_FRAME, BLOCK_FRAME].join(" ");
  return (
    <svg class="sketch" viewBox={viewBox} aria-hidden="true">
      <Facets drawn={drawn} />
    </svg>
  );
}

/** The outline of a rectangle on the field. `seen` turns the field for a viewer on another side. */
export function patch(east: number, north: number, width: number, depth: number, seen = (at: Point) => at): string {
  // prettier-ignore
  const corners: Point[] = [[east, north, 0], [east + width, north, 0], [east + width, north + depth, 0], [east, north + depth, 0]];
  return corners.map((corner) => slant(seen(corner))).join(" ");
}

export function Squares() {
  return (
    <g fill="#fffaf1" stroke="#a88f6c" stroke-width="0.04">
      {range(SIDE * SIDE).map((square) => (
        <polygon points={patch(square % SIDE, Math.floor(square / SIDE), 1, 1)} />
      ))}
    </g>
  );
}

/** Cubes on the field, in a frame that has room for so many floors. */
export function TowerSketch({ cubes, floors }: { cubes: Cube[]; floors: number }) {
  const [right, top] = slant([SIDE, SIDE, floors]);
  return (
    <svg class="sketch" viewBox={`-0.4 ${top - 0.1} ${right + 0.6} ${0.5 - top}`} aria-hidden="true">
      <polygon points={patch(0, -0.6, SIDE, 0.6)} fill={STRIPE} />
      <Squares />
      <Facets drawn={facets(cubes)} />
    </svg>
  );
}

export function BlocksSketch({ blocks, colour }: { blocks: Piece[]; colour?: (index: number) => string }) {
  const cubes = blocks.flatMap(({ card, cell }, index) => blockCubes(card, pointOf(cell), colour?.(index)));
  return <TowerSketch cubes={cubes} floors={height(blocks)} />;
}
