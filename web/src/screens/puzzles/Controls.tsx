/** Under the board's own controls: what to do after a verdict, a hint in words, and the puzzle's tools. */
import { useEffect } from "preact/hooks";
import { StillCard } from "../../games/angles/Hand";
import { t } from "../../lib/texts";
import { reveal } from "../../table/coach/Advice";
import "../../table/coach/coach.css";
import { Result } from "../../table/Status";
import { Button, Icon, type IconName } from "../../ui/Icon";
import { dayOf, today } from "./days";
import { solved, streak } from "./progress";
import type { PuzzleSession } from "./session";
import { freshLink } from "./words";

export function Controls({ session }: { session: PuzzleSession }) {
  const made = session.table.moves.length;
  const [status, advice, hinted] = [session.status.value, session.advice.value, session.hinted.value];
  const idle = session.current.value && !session.sending.value && !session.searching.value;
  const helps = idle && status !== "solved";
  const keep = advice?.keep;
  useEffect(() => void (hinted && reveal()), [hinted]);

  function rewind(count: number): void {
    session.rewind(count);
    // The button that was pressed may be gone, and the board's controls come back only when it is drawn again.
    requestAnimationFrame(() => {
      if (document.activeElement !== document.body) return;
      document.querySelector<HTMLElement>(".dock [tabindex='0']")?.focus({ preventScroll: true });
    });
  }

  return (
    <>
      <div class="coach">
        {status === "playing" && <DefendersCards session={session} />}
        {status !== "playing" && <Outcome session={session} onRetry={() => rewind(made - 1)} />}
        {(advice ?? session.searching.value) && (
          <section class="advice" aria-label={t("coach.hint")} data-move={hinted?.move}>
            <div>
              {advice ? <strong>{advice.text}</strong> : <p class="thinking">{t("coach.thinking")}</p>}
              {keep !== undefined && <button onClick={() => rewind(keep)}>{t("puzzle.go-back")}</button>}
            </div>
          </section>
        )}
      </div>
      <div class="moves puzzle-tools">
        <Tool icon="undo" text="table.take-back" on={made > 0} onClick={() => rewind(made - 1)} />
        <Tool icon="first" text="puzzle.restart" on={made > 0} onClick={() => rewind(0)} />
        <Tool icon="bulb" text="coach.hint" on={helps} onClick={() => void session.hint()} />
        <Tool icon="eye" text="puzzle.solution" on={helps} onClick={() => void session.reveal()} />
      </div>
    </>
  );
}

/** The opponent's cards, which a player needs to work out a win in Angles. */
function DefendersCards({ session }: { session: PuzzleSession }) {
  const view = session.shown.value;
  const hand = view.game === "angles" && view.board.hands.find((_, seat) => !view.you.includes(seat));
  if (!hand) return null;
  const stuck = (card: string): boolean => !hand.placeable.includes(card);
  const look = { side: "words", reading: view.options.reading } as const;
  return (
    <section class="puzzle-defender">
      <h2 id="puzzle-defender">{t("puzzle.defender.cards")}</h2>
      <div role="group" aria-labelledby="puzzle-defender" tabIndex={0}>
        {hand.cards
          .toSorted((a, b) => Number(stuck(a)) - Number(stuck(b)))
          .map((card) => (
            <StillCard key={card} card={card} stuck={stuck(card)} look={look} />
          ))}
      </div>
    </section>
  );
}

function Tool(props: { icon: IconName; text: string; on: boolean; onClick: () => void }) {
  return (
    <Button
      icon={props.icon}
      label={t(props.text)}
      aria-disabled={!props.on}
      onClick={() => props.on && props.onClick()}
    />
  );
}

function Outcome({ session, onRetry }: { session: PuzzleSession; onRetry: () => void }) {
  const { name, puzzle } = session.table;
  const done = session.status.value === "solved";
  const days = done && dayOf(name) === today() ? streak(solved.value, today()) : 0;
  return (
    <Result>
      {days > 0 && (
        <p class="puzzle-streak">
          <Icon name="star" /> {t("puzzle.streak", { count: days })}
        </p>
      )}
      {done ? (
        <button class="primary" onClick={() => (location.hash = freshLink(puzzle.kind, puzzle.level))}>
          {t("puzzle.next")}
        </button>
      ) : (
        <button class="primary" onClick={onRetry}>
          {t("puzzle.retry")}
        </button>
      )}
    </Result>
  );
}
