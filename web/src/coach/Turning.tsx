/** The move that decided a game, the better one, and the way to try it. */
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Decisive, View } from "../api/types";
import { goTo } from "../app/tables";
import { t } from "../app/texts";
import type { Session } from "../table/session";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/useAttempt";
import { openingHints } from "./adviser";
import { Claim } from "./Claim";
import { blocksIn, moveName, percent } from "./words";

interface Props {
  session: Session;
  decisive: Decisive;
  /** The position in which the move was made. */
  view: View;
}

function swing({ before, after, proved }: Decisive, alone: boolean): string {
  const figure = (share: number): string | number => (alone ? blocksIn(share) : percent(share, proved));
  const key = `coach.swing.${alone ? "blocks" : "chance"}.${proved ? "proved" : "estimate"}`;
  return t(key, { before: figure(before), after: figure(after) });
}

export function Turning({ session, decisive, view }: Props): JSX.Element {
  const { ply, seat, played, better, proved } = decisive;
  const { attempt, error } = useAttempt();

  // Whenever the board is at that position, it shows the better move.
  useEffect(() => {
    const stop = effect(() => {
      const there = session.review.value === ply - 1 && session.shown.value.moves.length === ply - 1;
      session.hinted.value = there ? { move: better.move } : null;
    });
    return () => {
      stop();
      session.hinted.value = null;
    };
  }, [decisive]);

  async function retry(): Promise<void> {
    const table = await session.api.retry(ply);
    openingHints.set(table.id, better);
    goTo(table);
  }

  return (
    <div class="decisive">
      <p>
        <strong>{t("coach.decisive", { ply })}</strong>{" "}
        {t("coach.played", { name: session.name(seat), move: moveName(view, played) })}{" "}
        <b>{t("coach.better", { move: moveName(view, better.move) })}</b>
      </p>
      <Claim text={swing(decisive, view.seats.length === 1)} proved={proved} />
      <div>
        <button onClick={() => session.lookAt(ply - 1)}>{t("coach.show")}</button>
        <button class="primary" onClick={() => attempt(retry)}>
          {t("coach.try")}
        </button>
      </div>
      <Alert text={error} />
    </div>
  );
}
