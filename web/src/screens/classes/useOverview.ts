/** Keeps a class up to date for as long as it is on screen. */
import { useEffect, useState } from "preact/hooks";
import { problemOf } from "../../host/client";
import { getOverview } from "../../host/teaching";
import type { Overview, Problem, Roster } from "../../host/types";
import { sleep } from "../../lib/sleep";
import { changeClass, taught, type TaughtClass } from "./taught";

const POLL_MS = 2000;
/** In a longer gap between two answers, a server may have been restored and have reached the same revision again. */
const UNBROKEN_SECONDS = 4;

/** What every tab of a class is given. */
export interface ClassProps {
  mine: TaughtClass;
  roster: Roster;
  /** Shows the class as a change left it. With no argument, it asks the host. */
  show: (changed?: Overview) => void;
}

interface Live {
  roster?: Roster;
  /** The host's time, in seconds. */
  now: number;
  problem?: Problem;
}

export function isLost(problem: Problem | undefined): boolean {
  return problem?.reason === "no-such-class" || problem?.reason === "bad-token";
}

/** A pupil who was erased for good, here or elsewhere, leaves no name behind. */
function forgetErased(id: string, { joined, pupils, removed, code }: Roster): void {
  const known = taught.peek().find((each) => each.id === id);
  const there = new Set([...pupils, ...removed].map(({ number }) => number));
  const names = Object.entries(known?.labels ?? {});
  const kept = names.filter(([number]) => there.has(+number) || +number > joined);
  if (kept.length < names.length || known?.code !== code) {
    changeClass(id, () => ({ labels: Object.fromEntries(kept), code }));
  }
}

/** The host is also asked at once whenever `cause` changes. */
export function useOverview({ id, token }: TaughtClass, cause: unknown): Live & Pick<ClassProps, "show"> {
  const [live, setLive] = useState<Live>({ now: 0 });
  const [changes, setChanges] = useState(0);
  // Each change starts a new loop, so an answer that was on its way before the change is dropped.
  useEffect(() => {
    let current = true;
    async function poll(): Promise<void> {
      let heardAt = 0;
      for (let since: number | undefined; current; await sleep(POLL_MS)) {
        if (document.hidden && since !== undefined) continue;
        try {
          const { revision, now, roster } = await getOverview({ id, token }, since);
          if (!current) return;
          since = roster || now - heardAt < UNBROKEN_SECONDS ? revision : undefined;
          heardAt = now;
          if (roster) forgetErased(id, roster);
          setLive((before) => ({ now, roster: roster ?? before.roster }));
        } catch (error) {
          if (!current) return;
          const problem = problemOf(error);
          since = undefined;
          setLive((before) => ({ ...before, problem }));
        }
      }
    }
    void poll();
    return () => void (current = false);
  }, [id, token, changes, cause]);

  function show(changed?: Overview): void {
    if (changed?.roster) setLive({ now: changed.now, roster: changed.roster });
    setChanges((count) => count + 1);
  }
  return { ...live, show };
}
