import { useEffect, useState } from "preact/hooks";
import { problemOf } from "../api/client";
import type { Problem } from "../api/types";

const RETRY_MS = 2000;

/** Opens something once, and tries again for as long as the trouble is one of those that pass. */
export function useOpening<T>(open: () => Promise<T>, passing: readonly string[]): { opened?: T; problem?: Problem } {
  const [opened, setOpened] = useState<T>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    if (problem && !passing.includes(problem.reason)) return;
    const attempt = (): void => void open().then(setOpened, (error: unknown) => setProblem(problemOf(error)));
    const timer = setTimeout(attempt, problem ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [problem]);
  return { opened, problem };
}
