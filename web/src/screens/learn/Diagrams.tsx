/** Flat diagrams of towers: the three views, and a block's weight over what carries it. */
import { INK, STRIPE } from "../../games/angles/drawing";
import { add, cellAt, cubes, filled, range, SIDE, type Piece } from "../../games/angles/geometry";
import type { ViewName, Views } from "../../host/types";
import { t } from "../../lib/texts";
import { viewWords } from "./words";

const VIEWS = ["top", "front", "side"] as const;

function Outline(props: { view: ViewName; rows: string[]; own?: string[]; floors: number }) {
  const { view, rows, own, floors } = props;
  const tall = view === "top" ? SIDE : floors;
  const has = (outline: string[], x: number, y: number): boolean => outline[y - tall + outline.length]?.[x] === "#";
  // The red stripe lies along the south: below the top, all along the front, and at the side's left end.
  const stripe = view === "side" ? { x: -0.3, width: 0.3 } : { x: 0, width: SIDE };
  return (
    <svg viewBox={`-0.35 -0.1 4.7 ${tall + 0.45}`} aria-hidden="true">
      {range(SIDE * tall).map((square) => {
        const [x, y] = [square % SIDE, Math.floor(square / SIDE)];
        const [due, given] = [has(rows, x, y), own && has(own, x, y)];
        return (
          <g transform={`translate(${x} ${y})`}>
            <rect width="1" height="1" fill={due ? "#5b6b7d" : "#fff"} stroke="#a88f6c" stroke-width="0.05" />
            {given && due && <circle cx="0.5" cy="0.5" r="0.27" fill="#f2b632" />}
            {given && !due && <path d="m.2.2.6.6m0-.6-.6.6" stroke="#b3261e" stroke-width="0.16" />}
            {given === false && due && (
              <circle cx="0.5" cy="0.5" r="0.26" fill="none" stroke="#fff" stroke-width="0.1" />
            )}
          </g>
        );
      })}
      <rect y={tall} width={SIDE} height="0.12" fill={INK} />
      <rect y={tall} {...stripe} height="0.3" fill={STRIPE} />
    </svg>
  );
}

/** `own` lays a learner's tower over the views: a dot where it agrees, a cross for too much, a ring for too little. */
export function ThreeViews({ views, own }: { views: Views; own?: Views }) {
  const floors = Math.max(SIDE, own?.front.length ?? 0);
  return (
    <div class="learn-views">
      {VIEWS.map((view) => {
        const differs = own && own[view].join() !== views[view].join();
        const yours = differs ? `. ${t("learn.yours")}, ${viewWords(view, own[view])}` : "";
        return (
          <div
            key={view}
            role="img"
            aria-label={viewWords(view, views[view]) + yours}
            data-differs={differs || undefined}
          >
            <Outline view={view} rows={views[view]} own={own?.[view]} floors={floors} />
            {differs && "≠ "}
            {t(`learn.view.${view}`)}
          </div>
        );
      })}
    </div>
  );
}

/** A block from the sky: dark where something carries it, with a target at the centre of its weight. */
export function Balance({ tower, block }: { tower: readonly Piece[]; block: Piece }) {
  const [own, built] = [cubes(block), filled(tower)];
  const carried = own.filter((cube) => cube[2] === 0 || built.has(cellAt(add(cube, [0, 0, -1]))));
  const mean = (axis: 0 | 1): number => own.reduce((sum, cube) => sum + cube[axis] + 0.5, 0) / own.length;
  return (
    <svg class="learn-balance" viewBox="-0.1 -0.1 4.2 4.5" aria-hidden="true">
      <rect width={SIDE} height={SIDE} fill="#fff" stroke="#a88f6c" stroke-width="0.05" />
      <rect y={SIDE} width={SIDE} height="0.3" fill={STRIPE} />
      <g stroke={INK} stroke-width="0.05">
        {[...own, ...carried].map(([x, y], index) => (
          <rect x={x} y={SIDE - 1 - y} width="1" height="1" fill={index < own.length ? "#fbe3a4" : "#5b6b7d"} />
        ))}
      </g>
      <circle cx={mean(0)} cy={SIDE - mean(1)} r="0.2" fill={INK} stroke="#fff" stroke-width="0.1" />
    </svg>
  );
}
