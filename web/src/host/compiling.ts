/** How far the server has got with compiling its searches, which it does once after it is installed. */
import { get } from "./client";
import { settings } from "./settings";
import type { Compiling, GameName, Progress } from "./types";

const POLL_MS = 1000;

/**
 * Reports on a game's searches until they are ready, or until the returned function is called. With no game, it reports
 * on whichever a search is waiting for. The first question comes after a pause, so a quick search costs no request.
 */
export function followCompiling(game: GameName | undefined, report: (progress?: Progress) => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let wanted = true;
  async function ask(): Promise<void> {
    // If the server is away, the screen that is waiting says so.
    const answer = await get<Compiling>("compiling").catch(() => undefined);
    if (!wanted) return;
    const unready = Object.entries(answer?.games ?? {}).filter(([name]) => !game || name === game);
    report(unready.map(([, progress]) => progress).find(({ awaited, done, total }) => awaited && done < total));
    if (!answer || unready.length) timer = setTimeout(() => void ask(), POLL_MS);
  }
  if (settings.server) timer = setTimeout(() => void ask(), POLL_MS);
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
}
