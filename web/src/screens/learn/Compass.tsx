/** The compass for those who cannot read yet: each bearing has a sign, and the field is seen from the sky. */
import { BEARINGS, range, turnBearing, type Bearing } from "../../games/angles/geometry";
import { Sign } from "../../games/angles/Sign";
import { directionWord } from "../../games/angles/words";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";

export function SignCard({ bearing, worded = true }: { bearing: Bearing; worded?: boolean }) {
  return (
    <span class="angles-card learn-sign-card" aria-hidden="true">
      <Sign direction={bearing} />
      {worded && <b>{directionWord(bearing)}</b>}
    </span>
  );
}

interface Props {
  facing: Bearing;
  labels: string;
  /** Without it, the compass is only a picture. */
  onPoint?: (bearing: Bearing) => void;
  wrong?: readonly string[];
  right?: string;
  hinted?: string;
  /** The side that is picked, where a tap is not yet the answer. */
  chosen?: string | null;
}

export function Compass({ facing, labels, onPoint, wrong = [], right, hinted, chosen }: Props) {
  const Side = onPoint ? "button" : "span";
  return (
    <div class="learn-rose">
      <svg viewBox="-3 -3 6 6" aria-hidden="true">
        <g transform={`rotate(${-90 * BEARINGS.indexOf(facing)})`}>
          <rect x="-2.9" y="-2.9" width="5.8" height="5.8" rx="0.2" fill="#e9d5b5" />
          <rect x="-2.9" y="2.2" width="5.8" height="0.7" fill="#d2281e" />
          {range(16).map((square) => (
            <rect x={(square % 4) - 2} y={(square >> 2) - 2} width="1" height="1" fill="#fffaf1" stroke="#a88f6c" />
          ))}
        </g>
      </svg>
      {range(4).map((place) => {
        const bearing = turnBearing(facing, place);
        const known = labels.includes(bearing) || wrong.includes(bearing);
        const name = [t(`learn.side.${place}`), known && directionWord(bearing), bearing === "S" && t("learn.stripe")];
        return (
          <Side
            key={place}
            class="learn-side"
            data-place={place}
            data-hinted={bearing === hinted || undefined}
            data-verdict={bearing === right ? "right" : wrong.includes(bearing) ? "wrong" : undefined}
            aria-label={onPoint && name.filter(Boolean).join(", ")}
            aria-pressed={chosen === undefined ? undefined : bearing === chosen}
            onClick={() => onPoint?.(bearing)}
          >
            {known ? <Sign direction={bearing} /> : <b aria-hidden="true">?</b>}
            {known && onPoint && directionWord(bearing)}
            {(bearing === right || wrong.includes(bearing)) && <Icon name={bearing === right ? "check" : "close"} />}
          </Side>
        );
      })}
    </div>
  );
}
