/** The move that decided a game: what happened, and the buttons that show it and try a better one. */
import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Decisive, Review, View } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { useRequest } from "../../ui/useRequest";
import { openTable } from "../knownTables";
import type { Session } from "../session";
import { Claim } from "./Claim";
import { openingHint } from "./hintState";
import { blocksIn, mistakeWords, swingPercents, type Turning } from "./words";

interface Props {
  session: Session;
  turning: Turning;
  /** It is there if the move was a loser's mistake. */
  mistake: Decisive | null;
}

function story({ session, turning, mistake }: Props, view: View): [string, string] {
  const { game } = session;
  const { moves, movers, winners } = session.latest.value;
  const [played, mover] = [moves[turning.ply - 1] ?? "", movers[turning.ply - 1] ?? 0];
  const name = session.name(mover);
  if (mistake) return mistakeWords(game, view, name, mistake);
  if (game.isMiss?.(played)) return [t("coach.missed", { name }), ""];
  const [own, fell] = [mover === turning.seat, turning.after < turning.before];
  const good = own ? !fell : fell && winners.includes(mover) && !winners.includes(turning.seat);
  const remark = good ? t("coach.good") : own && !winners.includes(mover) ? t("coach.no-better") : "";
  return [t("coach.played", { name, move: game.moveName(view, played) }), remark];
}

/** `view` is the position in which the move was made. */
export function DecisiveWords(props: Props & { view: View }) {
  const [happened, remark] = story(props, props.view);
  return (
    <p>
      {happened} <b>{remark}</b>
    </p>
  );
}

export function Swing({ session, turning, points }: Omit<Props, "mistake"> & Pick<Review, "points">) {
  const { seat, proved } = turning;
  const view = session.latest.value;
  const alone = view.seats.length === 1;
  const blocks = (share: number): number => blocksIn(session.game, view, share);
  const [before, after] = alone ? [blocks(turning.before), blocks(turning.after)] : swingPercents(turning, points);
  const key = `coach.swing.${alone ? "blocks" : "chance"}.${proved ? "proved" : "estimate"}`;
  const text = t(key, { name: session.name(seat), before, after });
  return <Claim text={text} proved={proved} />;
}

export function DecisiveButtons({ session, turning: { ply }, mistake }: Props) {
  const { request, error } = useRequest();

  // Whenever the board is at that position, it shows the better move.
  useEffect(() => {
    if (!mistake) return;
    const stop = effect(() => {
      const there = session.review.value === ply - 1 && session.shown.value.moves.length === ply - 1;
      session.hinted.value = there ? { move: mistake.better.move } : null;
    });
    return () => {
      stop();
      session.hinted.value = null;
    };
  }, [mistake]);

  async function retry({ better }: Decisive): Promise<void> {
    const table = await session.api.retry(ply);
    openingHint.value = { table: table.id, hint: better };
    openTable(table);
  }

  return (
    <footer>
      <Alert text={error} />
      <button onClick={() => session.lookAt(mistake ? ply - 1 : ply)}>{t("coach.show")}</button>
      {mistake && (
        <button class="primary" onClick={() => request(() => retry(mistake))}>
          {t("coach.try")}
        </button>
      )}
    </footer>
  );
}
