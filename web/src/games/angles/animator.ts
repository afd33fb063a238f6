/** Animates a move: which block slides when, and what is said meanwhile. The 3D and flat views share it. */
import type { AnglesMove, AnglesView, Way } from "../../host/types";
import { sleep } from "../../lib/sleep";
import { sound } from "../../lib/sound";
import { t } from "../../lib/texts";
import type { Animator } from "../../table/playback";
import { holdsTurn } from "../../table/seating";
import type { Session } from "../../table/session";
import { colouredBlocks, heldColour, seatColour, type ColouredPiece } from "./colours";
import type { Piece } from "./geometry";
import { cardPicture, compared, passNotice } from "./notices";
import { speak } from "./speech";
import { cardWords, cellWords, pieceWords } from "./words";

/** How long to show another player's card, a miss and a pass. */
const WAIT_MS = { card: 750, miss: 1300, pass: 1700 };

/** What a picture of the tower must be able to do. */
export interface TowerDisplay {
  show(blocks: readonly ColouredPiece[]): void;
  /** Brings in a new block, or the one that was lifted out. */
  slideIn(piece: ColouredPiece, way: Way): Promise<void>;
  /** Takes a block out: for good, or to be held until it slides in again. */
  slideOut(piece: Piece, way: Way, keep: boolean): Promise<void>;
}

export class MoveAnimator implements Animator<AnglesView> {
  constructor(
    private readonly session: Session<AnglesView>,
    private readonly display: TowerDisplay,
  ) {}

  show(view: AnglesView): void {
    this.display.show(colouredBlocks(view));
    if (view.moves.length === 0) this.announcePasses(view);
  }

  async animate(before: AnglesView, after: AnglesView): Promise<void> {
    const { last } = after.board;
    const seat = after.movers.at(-1);
    if (last && seat !== undefined) {
      if (!after.you.includes(seat)) await this.present(last.card, seat, after);
      await this.perform(last, seat, before);
    }
    this.display.show(colouredBlocks(after));
    const othersGoOn = after.to_move !== null && !holdsTurn(after);
    if (last?.miss && after.board.passes.length) await this.wait(WAIT_MS.pass);
    if (this.announcePasses(after) && othersGoOn) await this.wait(WAIT_MS.pass);
  }

  /** Nobody waits while stepping through the move list. */
  private async wait(ms: number): Promise<void> {
    if (this.session.review.peek() === null) await sleep(ms);
  }

  private async present(card: string, seat: number, view: AnglesView): Promise<void> {
    const { options } = view;
    const words = cardWords(card, options.reading);
    const title = t("angles.plays", { name: this.session.name(seat) });
    this.session.flash({ title, detail: words, picture: cardPicture(card, options.reading, seatColour(view, seat)) });
    speak(words);
    await this.wait(WAIT_MS.card);
  }

  private async perform(move: AnglesMove, seat: number, before: AnglesView): Promise<void> {
    const { options } = before;
    const { session, display } = this;
    const { lift, miss, card, cell, way } = move;
    const place = { card: miss ?? card, cell };
    const piece = { ...place, colour: heldColour(before, seat, card, place) };
    const lifted = colouredBlocks(before).find((block) => block.card === lift?.card);
    if (lift && lifted) {
      session.flash({ title: t("angles.lift"), detail: t("angles.lift.how") });
      session.announce(t("angles.say.lifted", { block: pieceWords(lifted, options.reading) }));
      sound.slide();
      await display.slideOut(lifted, lift.out, true);
    }
    await display.slideIn(piece, way);
    sound.knock();
    if (miss) {
      sound.refuse();
      const detail = compared(card, miss, options.reading);
      const picture = cardPicture(card, options.reading, seatColour(before, seat));
      session.flash({ title: t("angles.miss"), detail, picture, tone: "refusal" });
      await this.wait(WAIT_MS.miss);
      await display.slideOut(piece, way, false);
    } else {
      const params = { name: session.name(seat), card: cardWords(card, options.reading), cell: cellWords(cell) };
      session.announce(t("angles.say.placed", params));
    }
    if (lift && lifted) {
      await display.slideIn(lifted, lift.back);
      sound.knock(0.7);
    }
  }

  private announcePasses(view: AnglesView): boolean {
    const notice = passNotice(view, (seat) => this.session.name(seat));
    if (!notice) return false;
    sound.notice();
    this.session.flash(notice);
    return true;
  }
}
