import { useEffect, useState } from "preact/hooks";
import { problemOf } from "../host/client";
import type { Problem } from "../host/types";

const RETRY_MS = 2000;

/** Loads something once. It tries again for as long as the problem's reason is one of `temporary`. */
export function useLoad<T>(open: () => Promise<T>, temporary: readonly string[]): { opened?: T; problem?: Problem } {
  const [opened, setOpened] = useState<T>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    if (problem && !temporary.includes(problem.reason)) return;
    const attempt = (): void => void open().then(setOpened, (error: unknown) => setProblem(problemOf(error)));
    const timer = setTimeout(attempt, problem ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [problem]);
  return { opened, problem };
}
