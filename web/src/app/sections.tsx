/** The screens beside the games. Each loads, with its words, when it is first opened. */
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { awaitServer } from "../host/away";
import { explain, problemOf } from "../host/client";
import type { Problem } from "../host/types";
import { loadTopic, t, type Topic } from "../lib/texts";
import { NeedsServer } from "../ui/NeedsServer";

interface Loaded {
  Page: ComponentType<{ path: string }>;
}

const SECTIONS = {
  learn: { load: () => import("../screens/learn/Page"), topics: ["learn"] },
  teach: {
    load: () => import("../screens/classes/Page"),
    topics: ["learn", "classes", "pupil", "pairs", "scan", "report", "unit"],
  },
  class: { load: () => import("../screens/pupil/Page"), topics: ["learn", "classes", "pupil", "pairs", "scan"] },
  puzzles: { load: () => import("../screens/puzzles/Page"), topics: ["puzzles", "coach"] },
  print: { load: () => import("../screens/paper/Page"), topics: ["learn", "print"] },
} satisfies Record<string, { load: () => Promise<Loaded>; topics: Topic[] }>;
type Name = keyof typeof SECTIONS;

export function sectionAt(hash: string): Name | undefined {
  const name = /^#\/(\w+)/.exec(hash)?.[1];
  return Object.keys(SECTIONS).find((known): known is Name => known === name);
}

/** What the address of a section shows if the section needs a server. */
export function NotOffered() {
  useEffect(awaitServer, []);
  return (
    <main class="waiting">
      <p role="status">{t("problem.needs-server")}</p>
      <NeedsServer />
      <a class="button" href="#/">
        {t("table.home")}
      </a>
    </main>
  );
}

export function LazySection({ name, path }: { name: Name; path: string }) {
  const [loaded, setLoaded] = useState<Loaded>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    const { load, topics } = SECTIONS[name];
    Promise.all([load(), loadTopic(...topics)]).then(
      ([module]) => setLoaded(module),
      (error: unknown) => setProblem(problemOf(error)),
    );
  }, [name]);
  if (loaded) return <loaded.Page path={path} />;
  // A browser remembers a script that it failed to fetch, so only a reload tries again.
  return (
    <main class="waiting">
      <p role="status">{problem ? explain(problem) : t("section.opening")}</p>
      {problem && <button onClick={() => location.reload()}>{t("section.again")}</button>}
    </main>
  );
}
