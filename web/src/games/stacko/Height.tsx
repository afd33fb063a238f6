import { useEffect } from "preact/hooks";
import type { StackoView } from "../../host/types";
import { t } from "../../lib/texts";
import type { Session } from "../../table/session";
import { bestFor, counts, holdsBest, watchHeight } from "./best";

/** The tower's height, against this device's best. */
export function Height({ session }: { session: Session<StackoView> }) {
  const view = session.shown.value;
  // Neither a puzzle nor a game that is only watched has a token.
  const playing = Boolean(session.api.token);
  const best = playing && bestFor(view);
  useEffect(() => (playing ? watchHeight(session) : undefined), [session, playing]);
  return (
    <p class="stacko-height" data-best={holdsBest(view) || undefined}>
      <strong>{t("stacko.height", { count: view.board.levels.length })}</strong>
      {best && <small>{t("stacko.best", { best })}</small>}
      {!counts(view) && <small>{t("stacko.undone")}</small>}
    </p>
  );
}
