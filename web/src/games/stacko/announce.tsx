import type { StackoView } from "../../host/types";
import { sleep } from "../../lib/sleep";
import { sound } from "../../lib/sound";
import type { Animator } from "../../table/playback";
import { holdsTurn } from "../../table/seating";
import type { Session } from "../../table/session";
import { Face } from "./Face";
import { effectText, moveText } from "./words";

/** Time to read an action block's notice before a bot carries on. */
const READING_MS = 1100;

/** Wraps `animator` so that each move is announced, and each action block gets its notice. */
export function withAnnouncements(session: Session<StackoView>, animator: Animator<StackoView>): Animator<StackoView> {
  const name = (seat: number): string => session.name(seat);
  return {
    show: (view) => animator.show(view),
    async animate(before, after) {
      if (holdsTurn(before)) session.dismiss();
      await animator.animate(before, after);
      session.announce(moveText(after, name));
      const effect = effectText(after, name);
      if (after.over) session.dismiss();
      if (!effect || !after.board.last) return;
      sound.notice();
      session.flash({ ...effect, picture: <Face face={after.board.last.call ?? after.board.last.block.face} /> });
      if (!holdsTurn(after)) await sleep(READING_MS);
    },
  };
}

/** The flat view redraws itself from the session; a move only needs its sound, and time to be noticed. */
export const flatAnimator: Animator<StackoView> = {
  show: () => undefined,
  async animate(before) {
    if (!holdsTurn(before)) await sleep(700);
    sound.knock();
  },
};
