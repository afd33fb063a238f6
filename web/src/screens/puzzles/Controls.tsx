/** What a puzzle adds to its board: Take back and Hint, the defender's cards, and what to do after a verdict. */
import { StillCard } from "../../games/angles/Hand";
import { t } from "../../lib/texts";
import { AdviceCard, HintButton } from "../../table/coach/Advice";
import "../../table/coach/coach.css";
import { Result } from "../../table/Status";
import { Icon, IconButton } from "../../ui/Icon";
import { useTapGuard } from "../../ui/useTapGuard";
import { dayOf, today } from "./days";
import { solved, streak } from "./progress";
import type { PuzzleSession } from "./session";
import { freshLink } from "./words";

export function Controls({ session }: { session: PuzzleSession }) {
  const made = session.table.moves.length;
  const [status, advice] = [session.status.value, session.advice.value];
  const keep = advice?.keep;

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
      {status === "playing" ? <DefendersCards session={session} /> : <Outcome session={session} rewind={rewind} />}
      <div class="table-actions">
        <IconButton icon="undo" label={t("table.take-back")} disabled={!made} onClick={() => rewind(made - 1)} />
        <HintButton on={session.canHelp.value} onClick={() => void session.hint()} />
      </div>
      {(advice ?? session.searching.value) && (
        <AdviceCard
          session={session}
          words={advice && <strong>{advice.text}</strong>}
          onClose={() => session.dropHint()}
        >
          {keep !== undefined && <button onClick={() => rewind(keep)}>{t("puzzle.go-back")}</button>}
        </AdviceCard>
      )}
    </>
  );
}

/** The opponent's cards, which a player needs to work out a win in Angles. They open over the stage. */
function DefendersCards({ session }: { session: PuzzleSession }) {
  const view = session.shown.value;
  const hand = view.game === "angles" && view.board.hands.find((_, seat) => !view.you.includes(seat));
  if (!hand) return null;
  const stuck = (card: string): boolean => !hand.placeable.includes(card);
  const look = { side: "words", reading: view.options.reading } as const;
  return (
    <details class="puzzle-defender">
      <summary id="puzzle-defender">{t("puzzle.defender.cards")}</summary>
      <div role="group" aria-labelledby="puzzle-defender" tabIndex={0}>
        {[...hand.cards]
          .sort((a, b) => Number(stuck(a)) - Number(stuck(b)))
          .map((card) => (
            <StillCard key={card} card={card} stuck={stuck(card)} look={look} />
          ))}
      </div>
    </details>
  );
}

function Outcome({ session, rewind }: { session: PuzzleSession; rewind: (count: number) => void }) {
  const guard = useTapGuard();
  const { name, puzzle, moves } = session.table;
  const done = session.status.value === "solved";
  const counted = solved.value.some((entry) => entry.name === name && entry.day === dayOf(name));
  const days = done && counted ? streak(solved.value, today()) : 0;
  return (
    <Result>
      {days > 0 && (
        <p class="puzzle-streak">
          <Icon name="star" /> {t("puzzle.streak", { count: days })}
        </p>
      )}
      {done && session.revealed.value && <button onClick={guard(() => rewind(0))}>{t("puzzle.restart")}</button>}
      {done ? (
        <button class="primary" onClick={guard(() => (location.hash = freshLink(puzzle.kind, puzzle.level)))}>
          {t("puzzle.next")}
        </button>
      ) : (
        <button class="primary" onClick={guard(() => rewind(moves.length - 1))}>
          {t("puzzle.retry")}
        </button>
      )}
    </Result>
  );
}
