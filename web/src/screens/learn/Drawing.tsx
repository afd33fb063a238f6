/** The field and its blocks as a still picture, seen from any of the four sides. */
import { facets, INK, slant, STRIPE, type Cube } from "../../games/angles/drawing";
import {
  add,
  BEARINGS,
  cubes,
  height,
  OPPOSITE,
  range,
  SIDE,
  STEPS,
  type Bearing,
  type Point,
} from "../../games/angles/geometry";
import { Facets, patch, Squares } from "../../games/angles/Sketch";
import { directionWord } from "../../games/angles/words";
import type { Painted } from "./taskState";

const MIDDLE: Point = [SIDE / 2, SIDE / 2, 0];

export interface Drawn extends Painted {
  /** Whether its corner cube has a dot. */
  dotted?: boolean;
  /** Leaves the short edge out. */
  longOnly?: boolean;
}

interface Props {
  blocks: Drawn[];
  facing?: Bearing;
  /** The directions whose words are written. */
  labels?: string;
  /** Room is kept for at least so many floors. */
  floors?: number;
}

/** Where a point lies for someone who looks towards `facing`: to the right, away and up. */
function seen(point: Point, facing: Bearing): Point {
  return range(BEARINGS.indexOf(facing)).reduce<Point>(([east, north, up]) => [SIDE - north, east, up], point);
}

function Word({ at: [x, y], text, fill = INK }: { at: [number, number]; text: string; fill?: string }) {
  const width = text.length * 20 + 30;
  return (
    <g transform={`translate(${x} ${y}) scale(0.01)`}>
      <rect x={-width / 2} y="-26" width={width} height="52" rx="26" fill={fill} />
      <text y="12" font-size="35" font-weight="800" text-anchor="middle" fill="#fffaf1">
        {text}
      </text>
    </g>
  );
}

export function Drawing({ blocks, facing = "N", labels, floors = 1 }: Props) {
  const all = blocks.flatMap((block) =>
    cubes(block)
      .slice(0, block.longOnly ? 3 : 4)
      .map((cube, index): Cube => {
        const at = add(seen(add(cube, [0.5, 0.5, 0]), facing), [-0.5, -0.5, 0]);
        return { at, colour: block.colour, mark: block.striped ? "cross" : block.dotted && !index ? "dot" : undefined };
      }),
  );
  // The word on the far side is raised above the blocks. The words at the sides move out to clear the stripe.
  const reach = (bearing: Bearing): number => (bearing === facing || bearing === OPPOSITE[facing] ? 3.35 : 3.7);
  const wordAt = (bearing: Bearing): Point =>
    add(
      add(MIDDLE, STEPS[bearing], reach(bearing)),
      STEPS.U,
      bearing === facing ? Math.max(height(blocks) - 0.1, 0) : 0,
    );
  const [right, top] = slant([SIDE, SIDE, Math.max(floors, height(blocks))]);
  const margin = labels === undefined ? 0.5 : 1.1;
  const beside = labels === undefined ? margin : 1.7;
  const viewBox = [-beside, top - margin + 0.2, right + 2 * beside, 2 * margin - 0.2 - top].join(" ");
  return (
    <svg class="learn-drawing" viewBox={viewBox} aria-hidden="true">
      <polygon points={patch(0, -0.5, SIDE, 0.5, (corner) => seen(corner, facing))} fill={STRIPE} />
      <Squares />
      <Facets drawn={facets(all)} />
      {BEARINGS.filter((bearing) => labels?.includes(bearing)).map((bearing) => (
        <Word at={slant(seen(wordAt(bearing), facing))} text={directionWord(bearing)} />
      ))}
      {labels?.includes("U") && <Word at={[0.6, top + 1.3]} text={`▲ ${directionWord("U")}`} fill="#14539c" />}
      {labels?.includes("D") && <Word at={[right - 0.1, 0.6]} text={`▼ ${directionWord("D")}`} fill="#6b4423" />}
    </svg>
  );
}
