/** The review of a finished game: the graph of the chances, and the move that decided it. */
import { useEffect, useRef, useState } from "preact/hooks";
import { explain, problemOf, withRetry } from "../../host/client";
import type { Review, View } from "../../host/types";
import { sleep } from "../../lib/sleep";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { IconButton } from "../../ui/Icon";
import { plyOf } from "../Moves";
import type { Session } from "../session";
import { Claim } from "./Claim";
import { DecisiveMove } from "./DecisiveMove";
import { Graph } from "./Graph";
import { blocksIn, chanceWords, percent, reachWords } from "./words";

const POLL_MS = 1000;

interface Progress {
  analysis?: Review;
  /** The position in which the deciding move was made. */
  position?: View;
  error?: string;
}

function useAnalysis({ api }: Session): Progress {
  const [progress, setProgress] = useState<Progress>({});
  useEffect(() => {
    let wanted = true;
    async function poll(): Promise<void> {
      while (wanted) {
        const analysis = await withRetry(() => api.analysis());
        const { decisive, done } = analysis;
        setProgress({ analysis, position: decisive ? await withRetry(() => api.view(decisive.ply - 1)) : undefined });
        if (done) return;
        await sleep(POLL_MS);
      }
    }
    poll().catch((error: unknown) => setProgress({ error: explain(problemOf(error)) }));
    return () => void (wanted = false);
  }, []);
  return progress;
}

export function ReviewPanel({ session, onClose }: { session: Session; onClose: () => void }) {
  const { seats, you, moves, winners, end } = session.latest.value;
  const { analysis, position, error } = useAnalysis(session);
  const [chosen, setChosen] = useState(you.length === 1 ? you[0] : undefined);
  const seat = chosen ?? analysis?.decisive?.seat ?? you[0] ?? 0;
  const element = useRef<HTMLElement>(null);
  useEffect(() => element.current?.querySelector<HTMLElement>(".plot")?.focus({ preventScroll: true }), []);

  const alone = seats.length === 1;
  const points = analysis?.points ?? Array<null>(moves.length + 1).fill(null);
  const ply = plyOf(session);
  const claimAt = (at: number): string => {
    const point = points[at];
    if (!point) return "";
    const share = point.chances[seat] ?? 0;
    if (alone) return reachWords(blocksIn(session.game, session.latest.value, share), point.proved);
    if (at === moves.length && !end && winners.length)
      return t(winners.includes(seat) ? "coach.result.won" : "coach.result.lost");
    return chanceWords(share, point.proved);
  };
  const describe = (at: number): string =>
    `${at ? t("coach.after", { ply: at }) : t("coach.start")} ${claimAt(at)}`.trim();

  return (
    <section
      class="review"
      ref={element}
      aria-label={t("coach.review")}
      onKeyDown={(event) => event.key === "Escape" && onClose()}
    >
      <header>
        <h2>{t(alone ? "coach.graph.blocks" : "coach.graph.chances")}</h2>
        {!alone && (
          <select
            aria-label={t("coach.whose")}
            value={seat}
            onChange={(event) => setChosen(Number(event.currentTarget.value))}
          >
            {seats.map((_, each) => (
              <option key={each} value={each}>
                {session.name(each)}
              </option>
            ))}
          </select>
        )}
        <IconButton icon="close" label={t("coach.close")} onClick={onClose} />
      </header>
      <Graph
        points={points}
        seat={seat}
        ply={ply}
        decisive={analysis?.decisive?.ply}
        label={alone ? t("coach.graph.blocks") : `${t("coach.graph.chances")}: ${session.name(seat)}`}
        scale={
          alone ? [String(blocksIn(session.game, session.latest.value, 1)), "0"] : [percent(1, true), percent(0, true)]
        }
        describe={describe}
        onPick={(at) => at !== ply && session.lookAt(at)}
      />
      <p class="readout" aria-hidden="true">
        <Claim text={claimAt(ply)} proved={points[ply]?.proved ?? false} />
      </p>
      <Alert text={error} />
      <div aria-live="polite">
        {analysis?.decisive && position && (
          <DecisiveMove session={session} decisive={analysis.decisive} view={position} />
        )}
        {analysis?.done && !analysis.decisive && <p class="decisive">{t("coach.no-decisive")}</p>}
      </div>
      {!analysis?.done && !error && (
        <label class="decisive">
          {t("coach.analysing")}
          <progress max={points.length} value={points.filter(Boolean).length} />
        </label>
      )}
    </section>
  );
}
