import { useRef, useState } from "preact/hooks";
import { explain, problemOf } from "../host/client";

interface Attempts {
  /** Runs a request, unless one is still running. */
  request: (work: () => Promise<unknown>) => void;
  /** What went wrong with the last one. */
  error: string | undefined;
  setError: (message: string | undefined) => void;
}

export function useRequest(words = explain): Attempts {
  const [error, setError] = useState<string>();
  const working = useRef(false);

  function request(work: () => Promise<unknown>): void {
    if (working.current) return;
    working.current = true;
    setError(undefined);
    void work()
      .catch((failure: unknown) => setError(words(problemOf(failure))))
      .finally(() => (working.current = false));
  }
  return { request, error, setError };
}
