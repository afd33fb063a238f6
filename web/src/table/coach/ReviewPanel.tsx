/** The review of a finished game: the graph of the chances, and the move that decided it. */
import { useEffect, useRef, useState } from "preact/hooks";
import { explain, problemOf, withRetry } from "../../host/client";
import type { Review, View } from "../../host/types";
import { sleep } from "../../lib/sleep";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { CompileProgress } from "../../ui/CompileProgress";
import { IconButton } from "../../ui/Icon";
import { useLate } from "../../ui/useLate";
import { plyOf } from "../Moves";
import type { Session } from "../session";
import { Claim } from "./Claim";
import { DecisiveButtons, DecisiveWords, Swing } from "./DecisiveMove";
import { Graph } from "./Graph";
import { blocksIn, chanceWords, reachWords } from "./words";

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
        const { turning, done } = analysis;
        setProgress({ analysis, position: turning ? await withRetry(() => api.view(turning.ply - 1)) : undefined });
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
  const turning = analysis?.turning;
  const decided = turning && { session, turning, mistake: analysis.decisive };
  const [chosen, setChosen] = useState<number>();
  // The graph opens on the line in which the deciding move shows.
  const seat = chosen ?? turning?.seat ?? you[0] ?? 0;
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
      return t(winners.includes(seat) ? "coach.result.won" : "coach.result.lost", { name: session.name(seat) });
    return chanceWords(session.name(seat), share, point.proved);
  };
  const describe = (at: number): string =>
    `${at ? t("coach.after", { ply: at }) : t("coach.start")} ${claimAt(at)}`.trim();
  const searched = points.filter(Boolean).length;
  const working = useLate(!analysis?.done && `${searched}`) ? "coach.still-thinking" : "coach.analysing";
  const headline = turning
    ? t("coach.decisive", { ply: turning.ply })
    : t(analysis?.done ? "coach.no-decisive" : working);

  return (
    <section
      class="review"
      ref={element}
      aria-label={t("coach.review")}
      onKeyDown={(event) => event.key === "Escape" && onClose()}
    >
      <header>
        <h2 aria-live="polite">{error ? t("coach.review") : headline}</h2>
        <IconButton icon="close" label={t("coach.close")} onClick={onClose} />
      </header>
      <div class="content">
        <Alert text={error} />
        {!analysis?.done && !error && <progress aria-label={headline} max={points.length} value={searched} />}
        {!analysis?.done && !error && <CompileProgress game={session.latest.value.game} />}
        <div class="decisive" aria-live="polite">
          {decided && position && <DecisiveWords {...decided} view={position} />}
        </div>
        {turning && (
          <p class="swing">
            <Swing session={session} turning={turning} points={points} />
          </p>
        )}
        <Graph
          points={points}
          seat={seat}
          ply={ply}
          decisive={turning?.ply}
          label={alone ? t("coach.graph.blocks") : `${t("coach.graph.chances")}: ${session.name(seat)}`}
          describe={describe}
          onPick={(at) => at !== ply && session.lookAt(at)}
        />
        <p class="readout" aria-hidden="true">
          <Claim text={claimAt(ply)} proved={points[ply]?.proved ?? false} />
        </p>
        <label class="whose">
          {t(alone ? "coach.graph.blocks" : "coach.graph.chances")}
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
        </label>
      </div>
      {decided && <DecisiveButtons {...decided} />}
    </section>
  );
}
