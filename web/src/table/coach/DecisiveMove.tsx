/** The move that decided a game, the better one, and the way to try it. */
import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Decisive, View } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { useRequest } from "../../ui/useRequest";
import type { Game } from "../game";
import { openTable } from "../knownTables";
import type { Session } from "../session";
import { Claim } from "./Claim";
import { openingHints } from "./hintState";
import { blocksIn, percent } from "./words";

interface Props {
  session: Session;
  decisive: Decisive;
  /** The position in which the move was made. */
  view: View;
}

function swing(game: Game, view: View, { before, after, proved }: Decisive, alone: boolean): string {
  const figure = (share: number): string | number => (alone ? blocksIn(game, view, share) : percent(share, proved));
  const key = `coach.swing.${alone ? "blocks" : "chance"}.${proved ? "proved" : "estimate"}`;
  return t(key, { before: figure(before), after: figure(after) });
}

export function DecisiveMove({ session, decisive, view }: Props) {
  const { ply, seat, played, better, proved } = decisive;
  const { request, error } = useRequest();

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
    openTable(table);
  }

  return (
    <div class="decisive">
      <p>
        <strong>{t("coach.decisive", { ply })}</strong>{" "}
        {t("coach.played", { name: session.name(seat), move: session.game.moveName(view, played) })}{" "}
        <b>{t("coach.better", { move: session.game.moveName(view, better.move) })}</b>
      </p>
      <Claim text={swing(session.game, view, decisive, view.seats.length === 1)} proved={proved} />
      <div>
        <button onClick={() => session.lookAt(ply - 1)}>{t("coach.show")}</button>
        <button class="primary" onClick={() => request(retry)}>
          {t("coach.try")}
        </button>
      </div>
      <Alert text={error} />
    </div>
  );
}
