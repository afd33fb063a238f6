import { useEffect, useState } from "preact/hooks";
import { followCompiling } from "../host/compiling";
import type { GameName, Progress } from "../host/types";
import { t } from "../lib/texts";

/**
 * Put it on the screen while a search is awaited. It shows only if that search is waiting for the server's compiler.
 * With `floating`, it covers the controls, which are of no use during a bot's turn.
 */
export function CompileProgress({ game, floating }: { game?: GameName; floating?: boolean }) {
  const [progress, setProgress] = useState<Progress>();
  useEffect(() => followCompiling(game, setProgress), [game]);
  return (
    <span class="compiling" aria-live="polite">
      {progress && (
        <label class={floating ? "device-progress at-bottom" : undefined}>
          {t("server.compiling")}
          <progress value={progress.done} max={progress.total} />
        </label>
      )}
    </span>
  );
}
