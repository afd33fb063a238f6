/** The coach's part of a table: one button beside the sentence, the hint over the stage, and the review. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";
import { Moves } from "../Moves";
import type { Session } from "../session";
import { Advice, HintButton } from "./Advice";
import "./coach.css";
import { HintState } from "./hintState";
import { Perfect } from "./Perfect";
import { ReviewPanel } from "./ReviewPanel";

export function Coaching({ session }: { session: Session }) {
  const hintState = useMemo(() => new HintState(session), [session]);
  useEffect(() => hintState.follow(), [hintState]);
  const { seats, over, moves, version, hints, you } = session.latest.value;
  const alone = seats.length === 1;
  const coachedAlone = alone && session.game.soloBlocks !== undefined;
  // The solo outlook and the review need a server's searches.
  const searches = !session.onDevice;
  const [review, setReview] = useState<{ version: number; open: boolean }>();
  // The review's button waits for the last move's animation, so that it does not reveal the result.
  const ended = over && (session.shown.value.over || session.review.value !== null || review?.version === version);
  const reviewable = searches && ended && moves.length > 0 && (!alone || coachedAlone);
  const reviewing = reviewable && review?.version === version && review.open;
  const button = useRef<HTMLButtonElement>(null);
  function closeReview(): void {
    button.current?.focus();
    session.lookAt(Infinity);
    setReview({ version, open: false });
  }

  return (
    <>
      <Moves session={session}>
        {hints && !over && you.length > 0 && (
          <HintButton on={session.myTurn.value} onClick={() => void hintState.ask()} />
        )}
        {reviewable && (
          <button
            ref={button}
            class="icon-button coach-button"
            aria-label={t("coach.review")}
            title={t("coach.review")}
            aria-expanded={reviewing}
            onClick={() => (reviewing ? closeReview() : setReview({ version, open: true }))}
          >
            <Icon name="chart" />
          </button>
        )}
      </Moves>
      <Advice hintState={hintState} />
      {searches && coachedAlone && !over && <Perfect session={session} />}
      {reviewing && <ReviewPanel session={session} onClose={closeReview} />}
    </>
  );
}
