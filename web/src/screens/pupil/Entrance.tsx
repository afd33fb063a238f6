/** The ways to show a card or a link: the camera, a photo, a pasted link and a typed code. */
import { useId, useState } from "preact/hooks";
import { problemOf } from "../../host/client";
import type { Problem } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Scanner } from "../../ui/scan/Scanner";
import { entryOf, pupilWords, type Entry } from "./entering";

export interface Notice {
  problem: Problem | undefined;
  onProblem: (problem: Problem | undefined) => void;
}

interface Props extends Notice {
  label: string;
  /** Whether a code may be typed. */
  typed?: boolean;
  onEntry: (entry: Entry | undefined) => Promise<void>;
}

export function Entrance({ label, typed, onEntry, problem, onProblem }: Props) {
  const [code, setCode] = useState("");
  const [busy, setBusy] = useState(false);
  const field = useId();

  async function take(route: string): Promise<void> {
    onProblem(undefined);
    setBusy(true);
    try {
      await onEntry(entryOf(route));
      setCode("");
    } catch (error) {
      onProblem(problemOf(error));
    }
    setBusy(false);
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (!busy) void take(code.trim().replace(/^.*#\//, ""));
  }

  return (
    <div class="pupil-entrance" aria-busy={busy}>
      <Alert text={problem && pupilWords(problem)} />
      {typed && (
        <form onSubmit={submit}>
          <label for={field}>{t("pupil.code")}</label>
          <input
            id={field}
            type="text"
            required
            value={code}
            placeholder="•••• •••• ••••"
            autocomplete="off"
            autocorrect="off"
            autocapitalize="characters"
            spellcheck={false}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
          <button aria-disabled={busy}>{t("pupil.go")}</button>
        </form>
      )}
      <Scanner label={label} onRoute={take} />
    </div>
  );
}
