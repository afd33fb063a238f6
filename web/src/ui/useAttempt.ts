import { useRef, useState } from "preact/hooks";
import { problemOf } from "../api/client";
import { explain } from "../table/words";

interface Attempts {
  /** Runs a request, unless one is still running. */
  attempt: (work: () => Promise<unknown>) => void;
  /** What went wrong with the last one. */
  error: string | undefined;
  setError: (message: string | undefined) => void;
}

export function useAttempt(): Attempts {
  const [error, setError] = useState<string>();
  const working = useRef(false);

  function attempt(work: () => Promise<unknown>): void {
    if (working.current) return;
    working.current = true;
    setError(undefined);
    void work()
      .catch((failure: unknown) => setError(explain(problemOf(failure))))
      .finally(() => (working.current = false));
  }
  return { attempt, error, setError };
}
