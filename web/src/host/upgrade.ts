/** Moves a tab to the host's new release once a file of its own release is gone. Whatever is unsent is stored. */
import { delay } from "../lib/sleep";
import { settings, settingsIn } from "./settings";

const ASK_AGAIN_MS = 3000;
const TRIED = "teeter.upgrade";

let asking = false;

/** It waits for a host that is away, as one is during its upgrade. */
async function hostsRelease(): Promise<string | undefined> {
  for (; ; await delay(ASK_AGAIN_MS)) {
    try {
      // This also renews the browser's copy, which the reload may use.
      const answer = await fetch(location.href, { cache: "reload" });
      if (answer.status < 500)
        return settingsIn(new DOMParser().parseFromString(await answer.text(), "text/html")).release;
    } catch {
      // There is no connection.
    }
  }
}

/** A cache may give the old page again. A browser that stores nothing would lose its seat, so it gets no try. */
function isFirstTry(upgrade: string): boolean {
  try {
    if (sessionStorage.getItem(TRIED) === upgrade) return false;
    sessionStorage.setItem(TRIED, upgrade);
    return true;
  } catch {
    return false;
  }
}

/** Call this when one of the page's files has failed to load. */
export async function reloadIfOutdated(): Promise<void> {
  if (asking || !settings.release) return;
  asking = true;
  const release = await hostsRelease();
  asking = false;
  if (release && release !== settings.release && isFirstTry(`${settings.release} to ${release}`)) location.reload();
}
