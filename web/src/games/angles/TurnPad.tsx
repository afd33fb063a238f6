import { t } from "../../lib/texts";
import { turnBearing, type Bearing, type Quarter } from "./geometry";
import { Sign } from "./Sign";
import { directionWord } from "./words";

interface Key {
  quarter: Quarter;
  label: string;
  caption: string;
  sign?: Bearing;
  /** Strokes on a 24 × 24 grid. */
  path: string;
}

/** The six quarter turns, laid out like arrow keys for a player who looks towards `facing`. */
function keys(facing: Bearing, named: string): Key[] {
  const tip = (quarters: number, path: string): Key => {
    const bearing = turnBearing(facing, quarters);
    const label = t("angles.tip", { to: t(`angles.to.${bearing}`) });
    const sign = named.includes(bearing) ? bearing : undefined;
    return { quarter: ["U", bearing], label, caption: sign ? directionWord(sign) : "", sign, path };
  };
  const spin = (to: Bearing, way: string, path: string): Key => {
    return { quarter: ["N", to], label: t(`angles.spin.${way}`), caption: t(`angles.spin.${way}.caption`), path };
  };
  return [
    spin("E", "clockwise", "M12 3v8M17 8c7 2 5 9-7 9m3-3-3 3 3 3M7 8c-5 1.5-6 5-1.5 7.5"),
    tip(0, "M9 21c5-3 6-9 3-17M8 8l4-4 5 3"),
    spin("W", "anticlockwise", "M12 3v8M7 8c-7 2-5 9 7 9m-3-3 3 3-3 3M17 8c5 1.5 6 5 1.5 7.5"),
    tip(-1, "M20 17C20 5 6 4 5 16m-3-4 3 4 4.5-3"),
    tip(2, "M9 3c5 3 6 9 3 17M8 16l4 4 5-3"),
    tip(1, "M4 17C4 5 18 4 19 16m3-4-3 4-4.5-3"),
  ];
}

interface Props {
  facing: Bearing;
  onTurn: (quarter: Quarter) => void;
  /** A key to point out. */
  hinted?: Quarter;
  /** The bearings that are written on their keys. */
  named?: string;
}

export function TurnPad({ facing, onTurn, hinted, named = "NESW" }: Props) {
  return (
    <div class="turn-pad" role="group" aria-label={t("angles.turn-block")}>
      {keys(facing, named).map(({ quarter, label, caption, sign, path }, index) => (
        <button
          key={index}
          aria-label={label}
          title={label}
          data-turn={quarter.join("")}
          data-hinted={quarter.join() === hinted?.join() || undefined}
          onClick={() => onTurn(quarter)}
        >
          <span>
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
              <path d={path} />
            </svg>
            {sign && <Sign direction={sign} />}
          </span>
          {caption}
        </button>
      ))}
    </div>
  );
}
