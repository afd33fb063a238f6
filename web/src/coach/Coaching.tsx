/** The coach's part of a table: its panel, over the move list that carries its Hint button. */
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../app/texts";
import { Moves } from "../table/Moves";
import type { Session } from "../table/session";
import { Icon } from "../ui/Icon";
import { Advice, HintButton } from "./Advice";
import { Adviser } from "./adviser";
import "./coach.css";
import { Perfect } from "./Perfect";
import { Review } from "./Review";

function Afterwards({ session }: { session: Session }): JSX.Element | null {
  const [stage, setStage] = useState<"offered" | "open" | "closed">("offered");
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => void (stage === "closed" && button.current?.focus()), [stage]);

  function close(): void {
    session.lookAt(Infinity);
    setStage("closed");
  }

  if (stage === "open") return <Review session={session} onClose={close} />;
  // The offer must not give the end away while the last move is still being acted out.
  if (stage === "offered" && !session.shown.value.over && session.review.value === null) return null;
  return (
    <button ref={button} onClick={() => setStage("open")}>
      <Icon name="chart" /> {t("coach.review")}
    </button>
  );
}

export function Coaching({ session }: { session: Session }): JSX.Element {
  const adviser = useMemo(() => new Adviser(session), [session]);
  useEffect(() => adviser.follow(), [adviser]);
  const { game, seats, over, moves, version } = session.latest.value;
  const alone = seats.length === 1;
  return (
    <>
      <div class="coach">
        <Advice adviser={adviser} />
        {game === "angles" && alone && !over && <Perfect session={session} />}
        {over && moves.length > 0 && !(game === "stacko" && alone) && <Afterwards key={version} session={session} />}
      </div>
      <Moves session={session}>
        <HintButton adviser={adviser} />
      </Moves>
    </>
  );
}
