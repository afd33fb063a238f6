/** Calls `listener` inside each tap and key press, after the page's own handlers. iOS starts sound only there. */
export function onGesture(listener: () => void): void {
  for (const kind of ["touchend", "click", "keydown"]) globalThis.addEventListener?.(kind, listener);
}
