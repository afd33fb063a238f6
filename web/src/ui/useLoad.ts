import { useEffect, useState } from "preact/hooks";
import { problemOf } from "../host/client";
import type { Problem } from "../host/types";

const RETRY_MS = 2000;

interface Loading<T> {
  opened?: T;
  problem?: Problem;
  /** Drops what was opened, and loads it anew. */
  reopen: () => void;
}

/** Loads something once. It tries again for as long as the problem's reason is one of `temporary`. */
export function useLoad<T>(open: () => Promise<T>, temporary: readonly string[]): Loading<T> {
  const [opened, setOpened] = useState<T>();
  const [problem, setProblem] = useState<Problem>();
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (problem && !temporary.includes(problem.reason)) return;
    const attempt = (): void => void open().then(setOpened, (error: unknown) => setProblem(problemOf(error)));
    const timer = setTimeout(attempt, problem ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [problem, round]);

  function reopen(): void {
    setOpened(undefined);
    setProblem(undefined);
    setRound(round + 1);
  }
  return { opened, problem, reopen };
}
