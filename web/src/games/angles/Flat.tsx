/** The game with no WebGL: a plan of each floor, and a sketch of the whole. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { sleep } from "../../lib/sleep";
import { t } from "../../lib/texts";
import { MoveAnimator, type TowerDisplay } from "./animator";
import { UNPLACED, type ColouredPiece } from "./colours";
import { blockCubes } from "./drawing";
import "./flat.css";
import { BEARINGS, cellAt, cubes, FILES, floorsOf, foot, height, pointOf, range, SIDE } from "./geometry";
import type { Piece, Point } from "./geometry";
import { blamedCards } from "./notices";
import { placeOver } from "./places";
import { Sign } from "./Sign";
import { BlockSketch, TowerSketch } from "./Sketch";
import type { AnglesTurn } from "./turn";
import { directionWord } from "./words";

const STEP_MS = { in: 300, out: 800 };

class FlatTower implements TowerDisplay {
  readonly blocks = signal<readonly ColouredPiece[]>([]);
  private lifting = false;

  show(blocks: readonly ColouredPiece[]): void {
    this.blocks.value = blocks;
    this.lifting = false;
  }

  async slideIn(piece: ColouredPiece): Promise<void> {
    this.blocks.value = [...this.blocks.value, piece];
    await sleep(this.lifting ? STEP_MS.out : STEP_MS.in);
  }

  async slideOut(piece: Piece): Promise<void> {
    this.lifting = true;
    this.blocks.value = this.blocks.value.filter((block) => block.cell !== piece.cell);
    await sleep(STEP_MS.out);
  }
}

/** The edges of a block's squares on one floor that no other of its squares shares. North is up. */
function border(squares: Point[]): string {
  const has = (x: number, y: number): boolean => squares.some(([east, north]) => east === x && north === y);
  return squares
    .flatMap(([x, y]) => [
      has(x, y + 1) ? "" : `M${x} ${SIDE - 1 - y}h1`,
      has(x, y - 1) ? "" : `M${x} ${SIDE - y}h1`,
      has(x - 1, y) ? "" : `M${x} ${SIDE - 1 - y}v1`,
      has(x + 1, y) ? "" : `M${x + 1} ${SIDE - 1 - y}v1`,
    ])
    .join("");
}

function Section({ piece, floor, fill, label, kind }: SectionProps) {
  const squares = cubes(piece).filter((cube) => cube[2] === floor);
  return (
    <g class={kind}>
      <path d={squares.map(([x, y]) => `M${x} ${SIDE - 1 - y}h1v1h-1z`).join("")} fill={fill} />
      <path class="border" d={border(squares)} />
      {label &&
        squares.map(([x, y]) => (
          <text x={x + 0.5} y={SIDE - y - 0.35}>
            {label}
          </text>
        ))}
    </g>
  );
}

interface SectionProps {
  piece: Piece;
  floor: number;
  fill: string;
  label?: string;
  kind: "placed" | "held";
}

interface PlanProps {
  turn: AnglesTurn;
  blocks: readonly ColouredPiece[];
  floor: number;
  onPlaced: () => void;
}

function Plan({ turn, blocks, floor, onPlaced }: PlanProps) {
  const active = turn.active.value;
  const place = turn.showing.value ? turn.place.value : null;
  const blamed = blamedCards(active ? turn.refusal.value : null);
  const covered = new Set(place ? cubes(place).map(cellAt) : []);
  const dots = (active ? turn.marked.value : [])
    .map(foot)
    .filter((cube) => cube[2] === floor && !covered.has(cellAt(cube)));
  const below = new Set(blocks.flatMap(cubes).map(([x, y, z]) => cellAt([x, y, z + 1])));
  const played = turn.session.shown.value.board.blocks;
  const numberOf = (block: Piece): number =>
    played.findIndex(({ cell }) => cell === block.cell) + 1 || played.length + 1;
  const tap = (cell: Point): void => {
    turn.moveTo(placeOver(cell, turn.resting.value, turn.marked.value));
    if (turn.place.value) onPlaced();
  };
  return (
    <svg class="plan" viewBox="-0.45 -0.65 4.6 5.3">
      <text class="title" x={SIDE / 2} y="-0.17">
        {t(floor === floorsOf(turn.session.shown.value) - 1 ? "angles.top-floor" : "angles.floor", {
          floor: floor + 1,
        })}
      </text>
      {range(SIDE * SIDE).map((square) => {
        const at: Point = [square % SIDE, Math.floor(square / SIDE), floor];
        const kind = floor === 0 || below.has(cellAt(at)) ? "square firm" : "square";
        return (
          <rect
            class={kind}
            x={at[0]}
            y={SIDE - 1 - at[1]}
            width="1"
            height="1"
            data-cell={cellAt(at)}
            onClick={() => tap(at)}
          />
        );
      })}
      <rect class="stripe" y={SIDE + 0.04} width={SIDE} height="0.1" />
      {range(SIDE).flatMap((index) => [
        <text class="axis" x={index + 0.5} y={SIDE + 0.53}>
          {FILES[index]}
        </text>,
        <text class="axis" x="-0.24" y={SIDE - index - 0.37}>
          {index + 1}
        </text>,
      ])}
      {blocks.map((block) => {
        const fill = blamed.includes(block.card) ? "url(#angles-stripes)" : block.colour;
        return <Section piece={block} floor={floor} fill={fill} label={String(numberOf(block))} kind="placed" />;
      })}
      {place && (
        <Section
          piece={place}
          floor={floor}
          fill={turn.refused.value ? "url(#angles-stripes)" : UNPLACED}
          kind="held"
        />
      )}
      {dots.map(([x, y]) => (
        <circle class="dot" cx={x + 0.5} cy={SIDE - y - 0.5} r="0.17" />
      ))}
    </svg>
  );
}

export function Flat({ turn, label, onPlaced }: { turn: AnglesTurn; label: string; onPlaced: () => void }) {
  const tower = useMemo(() => new FlatTower(), [turn]);
  useLayoutEffect(() => {
    turn.facing.value = "N";
    return turn.session.attach(new MoveAnimator(turn.session, tower));
  }, [tower]);
  const blocks = tower.blocks.value;
  const [colour, floors] = [turn.colour.value, floorsOf(turn.session.shown.value)];
  const place = colour ? turn.place.value : null;
  const sketched = blocks.flatMap((block) => blockCubes(block.card, pointOf(block.cell), block.colour));
  if (place) sketched.push(...blockCubes(place.card, pointOf(place.cell), "#5c4a3d"));

  return (
    <div class="angles-flat" data-floors={floors} role="img" aria-label={label}>
      <div class="overview">
        <svg class="compass" viewBox="-62 -52 124 104">
          <pattern
            id="angles-stripes"
            patternUnits="userSpaceOnUse"
            width="0.3"
            height="1"
            patternTransform="rotate(45)"
          >
            <rect width="0.3" height="1" fill="#ffe9e0" />
            <rect width="0.11" height="1" fill="#d2584e" />
          </pattern>
          <path d="M0-13 3-3 13 0 3 3 0 13-3 3-13 0-3-3z" />
          {BEARINGS.map((bearing, index) => (
            <g transform={`translate(${[0, 38, 0, -38][index]} ${[-33, 0, 31, 0][index]})`}>
              <Sign direction={bearing} box={{ x: -10, y: -17, width: 20, height: 20 }} />
              <text y="14">{directionWord(bearing)}</text>
            </g>
          ))}
        </svg>
        <TowerSketch cubes={sketched} floors={Math.min(height([...blocks, ...turn.offered.value]) || 1, floors)} />
        <div class="in-hand">{colour && <BlockSketch card={turn.held.value} colour={colour} />}</div>
      </div>
      <div class="plans">
        {range(floors).map((floor) => (
          <Plan key={floor} turn={turn} blocks={blocks} floor={floor} onPlaced={onPlaced} />
        ))}
      </div>
    </div>
  );
}
