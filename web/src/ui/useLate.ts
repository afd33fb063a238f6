import { useEffect, useState } from "preact/hooks";

const LATE_MS = 4000;

/** Whether a wait has gone on for so long that the page should say so. `wait` names it, or is false if there is none. */
export function useLate(wait: string | boolean = true): boolean {
  const [late, setLate] = useState<string | true>();
  useEffect(() => {
    setLate(undefined);
    if (wait === false) return;
    const timer = setTimeout(() => setLate(wait), LATE_MS);
    return () => clearTimeout(timer);
  }, [wait]);
  return late === wait;
}
