/** Keeps the second half of a double tap from pressing a control that the first half brought up. */
import { useMemo } from "preact/hooks";

/** Two taps are a double tap if the second lands this soon after the first is lifted, and this near it. */
const DOUBLE_TAP = { ms: 450, px: 48 };

let [down, up]: (PointerEvent | undefined)[] = [];
/** If the latest tap is the second of a double tap: when the first began. */
let firstTapAt: number | undefined;

function noteDown(event: PointerEvent): void {
  const second =
    up &&
    event.timeStamp - up.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(event.clientX - up.clientX, event.clientY - up.clientY) < DOUBLE_TAP.px;
  firstTapAt = second ? down?.timeStamp : undefined;
  down = event;
}

addEventListener("pointerdown", noteDown, true);
addEventListener("pointerup", (event) => (up = event), true);

/**
 * Gives a wrapper for click handlers: `onClick={guard(place)}`. The control counts as new when its component appears,
 * and whenever `meaning` changes. A key press is never ignored.
 */
export function useTapGuard(meaning?: unknown): (act?: () => unknown) => (event: MouseEvent) => void {
  const changedAt = useMemo(() => performance.now(), [meaning]);
  return (act) => (event) => {
    if (event.detail === 0 || firstTapAt === undefined || firstTapAt > changedAt) return void act?.();
    event.preventDefault();
    event.stopPropagation();
  };
}
