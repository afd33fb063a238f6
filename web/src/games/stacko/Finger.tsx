import { showTips } from "../../lib/prefs";
import type { BaseScene } from "./baseScene";

const HAND = "M-5 3a5 5 0 0 1 10 0v15q7-3 9 2 7-2 9 3 8-1 8 6v11q0 16-16 16H9q-8 0-13-8l-11-16q3-7 10 1z";

/** Shows a player's first pull: it taps the tower from afar, and close up it draws a block out. */
export function Finger({ base }: { base: BaseScene }) {
  const lesson = base.lesson.value;
  if (!lesson || !showTips.stacko.value) return null;
  const { at, way } = lesson;
  const style = { left: `${at.x}px`, top: `${at.y}px`, "--x": `${way?.x ?? 0}px`, "--y": `${way?.y ?? 0}px` };
  return (
    <svg class="stacko-finger" data-shows={way ? "pull" : "tap"} style={style} aria-hidden="true">
      {way ? (
        <path
          class="way"
          d={`M0 0H${way.length()}m-11-9 11 9-11 9`}
          transform={`rotate(${(way.angle() * 180) / Math.PI})`}
        />
      ) : (
        <circle class="way" r="17" />
      )}
      <path class="hand" d={HAND} />
    </svg>
  );
}
