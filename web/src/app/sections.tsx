/** The screens beside the games. Each loads, with its words, when it is first opened. */
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadTopic, t, type Topic } from "../lib/texts";

interface Loaded {
  Page: ComponentType<{ path: string }>;
}

const SECTIONS = {
  learn: { load: () => import("../screens/learn/Page"), topics: ["learn"] },
  teach: { load: () => import("../screens/classes/Page"), topics: ["learn", "classes"] },
  class: { load: () => import("../screens/classes/Page"), topics: ["learn", "classes"] },
  puzzles: { load: () => import("../screens/puzzles/Page"), topics: ["puzzles", "coach"] },
  print: { load: () => import("../screens/paper/Page"), topics: ["learn", "print"] },
} satisfies Record<string, { load: () => Promise<Loaded>; topics: Topic[] }>;
type Name = keyof typeof SECTIONS;

export function sectionAt(hash: string): Name | undefined {
  const name = /^#\/(\w+)/.exec(hash)?.[1];
  return Object.keys(SECTIONS).find((known): known is Name => known === name);
}

export function LazySection({ name, path }: { name: Name; path: string }) {
  const [loaded, setLoaded] = useState<Loaded>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    const { load, topics } = SECTIONS[name];
    Promise.all([load(), loadTopic(...topics)]).then(
      ([module]) => setLoaded(module),
      () => setFailed(true),
    );
  }, [name]);
  if (loaded) return <loaded.Page path={path} />;
  // A browser remembers a script that it failed to fetch, so only a reload tries again.
  return (
    <main class="waiting">
      <p role="status">{t(failed ? "problem.offline" : "section.opening")}</p>
      {failed && <button onClick={() => location.reload()}>{t("section.again")}</button>}
    </main>
  );
}
