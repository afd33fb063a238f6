/** The coach's part of a table: its panel, over the move list that carries its Hint button. */
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../lib/texts";
import { Button } from "../../ui/Icon";
import { Moves } from "../Moves";
import type { Session } from "../session";
import { Advice, HintButton } from "./Advice";
import "./coach.css";
import { HintState } from "./hintState";
import { Perfect } from "./Perfect";
import { ReviewPanel } from "./ReviewPanel";

function ReviewOffer({ session }: { session: Session }) {
  const [stage, setStage] = useState<"offered" | "open" | "closed">("offered");
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => void (stage === "closed" && button.current?.focus()), [stage]);

  function close(): void {
    session.lookAt(Infinity);
    setStage("closed");
  }

  if (stage === "open") return <ReviewPanel session={session} onClose={close} />;
  // The button waits for the last move's animation, so that it does not reveal the result.
  if (stage === "offered" && !session.shown.value.over && session.review.value === null) return null;
  return <Button icon="chart" label={t("coach.review")} ref={button} onClick={() => setStage("open")} />;
}

export function Coaching({ session }: { session: Session }) {
  const hintState = useMemo(() => new HintState(session), [session]);
  useEffect(() => hintState.follow(), [hintState]);
  const { seats, over, moves, version } = session.latest.value;
  const alone = seats.length === 1;
  const coachedAlone = alone && session.game.soloBlocks !== undefined;
  // The solo outlook and the review need a server's searches.
  const searches = !session.onDevice;
  return (
    <>
      <div class="coach">
        <Advice hintState={hintState} />
        {searches && coachedAlone && !over && <Perfect session={session} />}
        {searches && over && moves.length > 0 && (!alone || coachedAlone) && (
          <ReviewOffer key={version} session={session} />
        )}
      </div>
      <Moves session={session}>
        <HintButton hintState={hintState} />
      </Moves>
    </>
  );
}
