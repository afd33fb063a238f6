/** Solo Angles: whether all the blocks can still be placed. */
import { useEffect, useRef, useState } from "preact/hooks";
import { explain, problemOf, withRetry } from "../../host/client";
import type { SoloOutlook } from "../../host/types";
import { storedFlag } from "../../lib/storage";
import { t } from "../../lib/texts";
import { CompileProgress } from "../../ui/CompileProgress";
import { Switch } from "../../ui/Settings";
import type { Session } from "../session";
import { Claim } from "./Claim";
import { Thinking } from "./Thinking";

const watchesPerfect = storedFlag("angles.perfect", false);

function Status({ session }: { session: Session }) {
  const { version } = session.latest.value;
  const [answer, setAnswer] = useState<{ version: number; outlook?: SoloOutlook; error?: string }>();
  const asking = useRef(false);
  const fresh = answer !== undefined && answer.version >= version;

  // Only one search runs at a time. Positions that pass while it runs are skipped.
  useEffect(() => {
    if (fresh || asking.current) return;
    asking.current = true;
    void withRetry(() => session.api.outlook())
      .then(
        (outlook) => ({ version: Math.max(outlook.version, version), outlook }),
        (error: unknown) => ({ version, error: explain(problemOf(error)) }),
      )
      .then((next) => {
        asking.current = false;
        setAnswer(next);
      });
  }, [version, answer]);

  if (!fresh)
    return (
      <>
        <Thinking />
        <CompileProgress game="angles" />
      </>
    );
  const { outlook, error } = answer;
  if (!outlook) return <span class="note">{error}</span>;
  return <Claim text={t(`coach.perfect.${outlook.perfect}`)} proved={outlook.perfect !== "unknown"} />;
}

export function Perfect({ session }: { session: Session }) {
  return (
    <div class="perfect">
      <Switch label={t("coach.perfect")} on={watchesPerfect} />
      <p aria-live="polite" hidden={session.review.value !== null}>
        {watchesPerfect.value && <Status session={session} />}
      </p>
    </div>
  );
}
