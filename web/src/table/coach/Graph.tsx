/** One seat's chances over a game, with the others' faintly behind. It is also a slider that steps through the moves. */
import type { Point } from "../../host/types";
import { t } from "../../lib/texts";

interface Props {
  points: (Point | null)[];
  seat: number;
  ply: number;
  /** The move that decided the game. */
  decisive: number | undefined;
  label: string;
  describe: (ply: number) => string;
  onPick: (ply: number) => void;
}

interface Stretch {
  proved: boolean;
  /** From left to right, in hundredths of the graph. */
  corners: [x: number, y: number][];
}

/** Splits the line into proved and estimated parts. A step is proved only if both of its ends are. */
export function stretchesOf(points: (Point | null)[], seat: number): Stretch[] {
  const stretches: Stretch[] = [];
  const corner = (ply: number, { chances }: Point): [number, number] => [
    (100 * ply) / (points.length - 1),
    100 * (1 - (chances[seat] ?? 0)),
  ];
  points.forEach((point, ply) => {
    const before = points[ply - 1];
    if (!point || !before) return;
    const [proved, last] = [point.proved && before.proved, stretches.at(-1)];
    if (points[ply - 2] && last?.proved === proved) last.corners.push(corner(ply, point));
    else stretches.push({ proved, corners: [corner(ply - 1, before), corner(ply, point)] });
  });
  return stretches;
}

export function Graph({ points, seat, ply, decisive, label, describe, onPick }: Props) {
  const total = points.length - 1;
  const seats = points.find(Boolean)?.chances.length ?? 0;
  // With two seats, one line is the other upside down.
  const others = seats > 2 ? [...Array(seats).keys()].filter((other) => other !== seat) : [];
  const across = (at: number): string => `${(100 * at) / total}%`;
  const spot = (at: number): { left: string; top: string } => ({
    left: across(at),
    top: `${100 * (1 - (points[at]?.chances[seat] ?? 0))}%`,
  });
  const pick = (at: number): void => onPick(Math.min(Math.max(at, 0), total));

  function onPointer(event: PointerEvent): void {
    const plot = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown" && event.button === 0) plot.setPointerCapture(event.pointerId);
    if (!plot.hasPointerCapture(event.pointerId)) return;
    const { left, width } = plot.getBoundingClientRect();
    pick(Math.round(((event.clientX - left) / width) * total));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -total, End: total }[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    pick(ply + by);
  }

  return (
    <div class="graph">
      <div
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={total}
        aria-valuenow={ply}
        aria-valuetext={describe(ply)}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onKeyDown={onKeyDown}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="grid" d="M0 0h100M0 50h100M0 100h100" />
          {others.map((other) => (
            <path
              key={other}
              class="other"
              d={stretchesOf(points, other)
                .map(({ corners }) => `M${corners.join(" ")}`)
                .join("")}
            />
          ))}
          {stretchesOf(points, seat).map(({ proved, corners }, index) => (
            <g key={index} class={proved ? "proved" : "estimate"}>
              <polygon points={`${corners[0]?.[0]},100 ${corners.join(" ")} ${corners.at(-1)?.[0]},100`} />
              <polyline points={corners.join(" ")} />
            </g>
          ))}
        </svg>
        <i class="cursor" style={{ left: across(ply) }} />
        {decisive !== undefined && <i class="turning-point" style={spot(decisive)} />}
        {points[ply] && <i class="dot" style={spot(ply)} />}
      </div>
      <p class="legend note" aria-hidden="true">
        {["proved", "estimate", ...(others.length ? ["other"] : [])].map((kind) => (
          <span key={kind}>
            <svg viewBox="0 0 22 8" class={kind}>
              <polyline points="0,4 22,4" />
            </svg>
            {t(`coach.legend.${kind}`)}
          </span>
        ))}
        {decisive !== undefined && (
          <span>
            <i class="turning-point" />
            {t("coach.legend.decisive")}
          </span>
        )}
      </p>
      <ol class="unseen" aria-label={label}>
        {points.map((point, at) => point && <li key={at}>{describe(at)}</li>)}
      </ol>
    </div>
  );
}
