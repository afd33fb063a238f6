import { useEffect, useState } from "preact/hooks";

const HURRY_SECONDS = 10;

/** Counts down to `deadline`, a time on this page's clock. Only the server decides when time is up. */
export function Clock({ deadline }: { deadline: number }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(Math.ceil((deadline - performance.now()) / 1000), 0);
  return (
    <span role="timer" class={seconds <= HURRY_SECONDS ? "clock hurry" : "clock"}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}
