/** What the table makes of the moves as they come on screen: a cheer for a win or a perfect tower, and a bot's word. */
import type { Reaction, View } from "../host/types";
import { listOf, t } from "../lib/texts";
import type { Game } from "./game";
import type { Session } from "./session";

/** A bot praises one move in this many. It is a prime, so that every player's turn comes. */
const PRAISE_EVERY = 7;
/** More winners than this are not named, since the names would fill the stage. */
const MOST_NAMED = 2;

export function blocksPlaced(game: Game, { moves }: View): number {
  return moves.filter((move) => !game.isMiss?.(move)).length;
}

function celebrateEnd(session: Session, view: View): void {
  const { seats, winners, you } = view;
  if (seats.length === 1) {
    if (you.length && blocksPlaced(session.game, view) === session.game.soloBlocks?.(view))
      session.celebrate("perfect", t("table.perfect"));
  } else if (winners.some((seat) => you.includes(seat))) {
    const names = listOf(winners.map((seat) => session.name(seat)));
    const count = winners.length;
    session.celebrate("win", count > MOST_NAMED ? t("table.hooray") : t("table.winners", { names, count }));
  }
}

function botReaction(game: Game, view: View): { seat: number; name: Reaction } | undefined {
  const { seats, moves, movers, winners, over } = view;
  const bots = [...seats.keys()].filter((seat) => seats[seat]?.bot);
  const [seat, mover] = [bots[moves.length % bots.length], movers.at(-1)];
  if (seat === undefined || mover === undefined) return;
  if (over)
    return bots.includes(mover) && !winners.includes(mover) ? { seat: mover, name: "oops" } : { seat, name: "thanks" };
  if (bots.includes(mover) || game.isMiss?.(moves.at(-1) ?? "") || moves.length % PRAISE_EVERY !== 3) return;
  return { seat, name: moves.length > PRAISE_EVERY ? "wow" : "nice" };
}

/** Follows the screen until the returned function is called. Looking back through the moves sets nothing off. */
export function followCheers(session: Session): () => void {
  let seen = session.shown.peek();
  return session.shown.subscribe((view) => {
    if (session.review.value !== null) return;
    const before = seen;
    seen = view;
    if (view.game_number !== before.game_number) return;
    if (view.over && !before.over) celebrateEnd(session, view);
    const reaction = view.moves.length > before.moves.length && botReaction(session.game, view);
    if (reaction) session.live.handle({ event: "reaction", ...reaction });
  });
}
