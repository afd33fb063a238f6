/** The compass for those who cannot read yet: each bearing has a sign, and the field is seen from the sky. */
import { BEARINGS, range, turnBearing, type Bearing } from "../../games/angles/geometry";
import { directionWord } from "../../games/angles/words";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";

/** A star, the rising sun, the red stripe, and the evening moon: none depends on the learner's hemisphere. */
const SIGNS: Record<Bearing, { path: string; fill: string }> = {
  N: { path: "m12 2 3 6.6 7 .9-5.2 4.9 1.4 7.1-6.2-3.5-6.2 3.5 1.4-7.1L2 9.5l7-.9z", fill: "#4f93d2" },
  E: { path: "M6 18a6 6 0 0 1 12 0zM1.5 18h21M12 4.5v4M3.5 9l2.7 2.7M20.5 9l-2.7 2.7", fill: "#f2b632" },
  S: { path: "M2 8h20v8H2z", fill: "#d2281e" },
  W: { path: "M10 2.5a9.7 9.7 0 1 0 11.5 11.5A8.5 8.5 0 0 1 10 2.5z", fill: "#a280cc" },
};

export function Sign({ bearing }: { bearing: Bearing }) {
  return (
    <svg class="learn-sign" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SIGNS[bearing].path} fill={SIGNS[bearing].fill} />
    </svg>
  );
}

export function SignCard({ bearing, worded = true }: { bearing: Bearing; worded?: boolean }) {
  return (
    <span class="angles-card learn-sign-card" aria-hidden="true">
      <Sign bearing={bearing} />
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
}

export function Compass({ facing, labels, onPoint, wrong = [], right, hinted }: Props) {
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
            onClick={() => onPoint?.(bearing)}
          >
            {known ? <Sign bearing={bearing} /> : <b aria-hidden="true">?</b>}
            {known && onPoint && directionWord(bearing)}
            {(bearing === right || wrong.includes(bearing)) && <Icon name={bearing === right ? "check" : "close"} />}
          </Side>
        );
      })}
    </div>
  );
}
