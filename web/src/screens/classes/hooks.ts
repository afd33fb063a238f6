/** What the screens fetch: a class once, and its results for as long as they are shown. */
import { useEffect, useState } from "preact/hooks";
import { getClass, getReport } from "../../host/classes";
import { problemOf, withRetry } from "../../host/client";
import type { ClassResults, ClassView, Problem } from "../../host/types";
import { sleep } from "../../lib/sleep";

const POLL_MS = 2000;

export function useClass(id: string): { found?: ClassView; problem?: Problem } {
  const [state, setState] = useState<{ found?: ClassView; problem?: Problem }>({});
  useEffect(() => {
    withRetry(
      () => getClass(id),
      (problem) => setState({ problem }),
    ).then(
      (found) => setState({ found }),
      (error: unknown) => setState({ problem: problemOf(error) }),
    );
  }, [id]);
  return state;
}

interface Live {
  results?: ClassResults;
  /** The server's time, in seconds. */
  now: number;
  problem?: Problem;
}

export function isPermanent(problem: Problem | undefined): boolean {
  return problem?.reason === "no-such-class" || problem?.reason === "bad-token";
}

export function useResults(id: string, token: string | undefined): Live {
  const [live, setLive] = useState<Live>({ now: 0 });
  useEffect(() => {
    let shown = true;
    async function poll(token: string): Promise<void> {
      let since: number | undefined;
      for (; shown; await sleep(POLL_MS)) {
        if (document.hidden && since !== undefined) continue;
        try {
          const { revision, now, results } = await getReport(id, token, since);
          since = revision;
          setLive((before) => ({ now, results: results ?? before.results }));
        } catch (error) {
          const problem = problemOf(error);
          setLive((before) => ({ ...before, problem }));
          if (isPermanent(problem)) return;
        }
      }
    }
    if (token) void poll(token);
    return () => void (shown = false);
  }, [id, token]);
  return live;
}
