/** Solo Angles: whether all the blocks can still be placed. */
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { persist, problemOf } from "../api/client";
import type { Outlook } from "../api/types";
import { watchesPerfect } from "../app/prefs";
import { t } from "../app/texts";
import type { Session } from "../table/session";
import { explain } from "../table/words";
import { Switch } from "../ui/Settings";
import { Claim } from "./Claim";

function Status({ session }: { session: Session }): JSX.Element {
  const { version } = session.latest.value;
  const [answer, setAnswer] = useState<{ version: number; outlook?: Outlook; error?: string }>();
  const asking = useRef(false);
  const fresh = answer !== undefined && answer.version >= version;

  // One search at a time: a quick player's positions in between are never asked about.
  useEffect(() => {
    if (fresh || asking.current) return;
    asking.current = true;
    void persist(() => session.api.outlook())
      .then(
        (outlook) => ({ version: Math.max(outlook.version, version), outlook }),
        (error: unknown) => ({ version, error: explain(problemOf(error)) }),
      )
      .then((next) => {
        asking.current = false;
        setAnswer(next);
      });
  }, [version, answer]);

  if (!fresh) return <span class="thinking">{t("coach.thinking")}</span>;
  const { outlook, error } = answer;
  if (!outlook) return <span class="note">{error}</span>;
  return (
    <Claim
      text={t(`coach.perfect.${outlook.perfect}`, { count: outlook.most })}
      proved={outlook.perfect !== "unknown"}
    />
  );
}

export function Perfect({ session }: { session: Session }): JSX.Element {
  return (
    <div class="perfect">
      <Switch label={t("coach.perfect")} on={watchesPerfect} />
      <p aria-live="polite" hidden={session.review.value !== null}>
        {watchesPerfect.value && <Status session={session} />}
      </p>
    </div>
  );
}
