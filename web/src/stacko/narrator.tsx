import type { StackoView } from "../api/types";
import { pause } from "../app/pause";
import { sound } from "../app/sound";
import type { Actor } from "../table/playback";
import type { Session } from "../table/session";
import { holdsTurn } from "../together/seating";
import { Face } from "./Face";
import { effectText, moveText } from "./words";

/** Time to read an action block's notice before a bot carries on. */
const READING_MS = 1100;

/** Wraps `actor` so that each move is announced, and each action block shown, as it happens. */
export function narrated(session: Session<StackoView>, actor: Actor<StackoView>): Actor<StackoView> {
  const name = (seat: number): string => session.name(seat);
  return {
    show: (view) => actor.show(view),
    async act(before, after) {
      if (holdsTurn(before)) session.dismiss();
      await actor.act(before, after);
      session.announce(moveText(after, name));
      const effect = effectText(after, name);
      if (after.over) session.dismiss();
      if (after.winners.some((seat) => after.you.includes(seat))) sound.finish();
      if (!effect || !after.board.last) return;
      sound.notice();
      session.flash({ ...effect, picture: <Face face={after.board.last.call ?? after.board.last.block.face} /> });
      if (!holdsTurn(after)) await pause(READING_MS);
    },
  };
}

/** The flat view redraws itself from the session; a move only needs its sound, and time to be noticed. */
export const flatActor: Actor<StackoView> = {
  show: () => undefined,
  async act(before) {
    if (!holdsTurn(before)) await pause(700);
    sound.knock();
  },
};
