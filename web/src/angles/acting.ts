/** The script of a move, the same in 3D and in the flat view: what slides when, and what is said meanwhile. */
import type { AnglesBoard, AnglesView, Way } from "../api/types";
import { pause } from "../app/pause";
import { sound } from "../app/sound";
import { t } from "../app/texts";
import type { Actor } from "../table/playback";
import type { Session } from "../table/session";
import { holdsTurn } from "../together/seating";
import type { Piece } from "./geometry";
import { speak } from "./speech";
import { cardPicture, compared, passNotice } from "./telling";
import { cardWords, cellWords, pieceWords } from "./words";

/** Time to take in somebody else's card, a miss, and a pass. */
const BEAT_MS = { card: 750, miss: 1300, pass: 1700 };

/** What a picture of the tower must be able to do. */
export interface Puppets {
  show(blocks: readonly Piece[]): void;
  /** Brings in a new block, or the one that was lifted out. */
  slideIn(piece: Piece, way: Way): Promise<void>;
  /** Takes a block out: for good, or to be held until it slides in again. */
  slideOut(piece: Piece, way: Way, keep: boolean): Promise<void>;
}

type Move = NonNullable<AnglesBoard["last"]>;

export class Director implements Actor<AnglesView> {
  constructor(
    private readonly session: Session<AnglesView>,
    private readonly puppets: Puppets,
  ) {}

  show(view: AnglesView): void {
    this.puppets.show(view.board.blocks);
    if (view.moves.length === 0) this.tellPasses(view);
  }

  async act(before: AnglesView, after: AnglesView): Promise<void> {
    const { last } = after.board;
    const seat = after.movers.at(-1);
    if (last && seat !== undefined) {
      if (!after.you.includes(seat)) await this.present(last.card, seat, after);
      await this.perform(last, seat, before);
    }
    this.puppets.show(after.board.blocks);
    const othersGoOn = after.to_move !== null && !holdsTurn(after);
    if (last?.miss && after.board.passes.length) await this.wait(BEAT_MS.pass);
    if (this.tellPasses(after) && othersGoOn) await this.wait(BEAT_MS.pass);
    if (after.winners.some((winner) => after.you.includes(winner))) sound.finish();
  }

  /** Nobody waits while stepping through the move list. */
  private async wait(ms: number): Promise<void> {
    if (this.session.review.peek() === null) await pause(ms);
  }

  private async present(card: string, seat: number, { options }: AnglesView): Promise<void> {
    const words = cardWords(card, options.reading);
    const title = t("angles.plays", { name: this.session.name(seat) });
    this.session.flash({ title, detail: words, picture: cardPicture(card, options.reading) });
    speak(words);
    await this.wait(BEAT_MS.card);
  }

  private async perform(move: Move, seat: number, { board, options }: AnglesView): Promise<void> {
    const { session, puppets } = this;
    const { lift, miss, card, cell, way } = move;
    const piece = { card: miss ?? card, cell };
    const lifted = board.blocks.find((block) => block.card === lift?.card);
    if (lift && lifted) {
      session.flash({ title: t("angles.lift"), detail: t("angles.lift.how") });
      session.announce(t("angles.say.lifted", { block: pieceWords(lifted, options.reading) }));
      sound.slide();
      await puppets.slideOut(lifted, lift.out, true);
    }
    await puppets.slideIn(piece, way);
    sound.knock();
    if (miss) {
      sound.refuse();
      const [detail, picture] = [compared(card, miss, options.reading), cardPicture(card, options.reading)];
      session.flash({ title: t("angles.miss"), detail, picture, tone: "refusal" });
      await this.wait(BEAT_MS.miss);
      await puppets.slideOut(piece, way, false);
    } else {
      const params = { name: session.name(seat), card: cardWords(card, options.reading), cell: cellWords(cell) };
      session.announce(t("angles.say.placed", params));
    }
    if (lift && lifted) {
      await puppets.slideIn(lifted, lift.back);
      sound.knock(0.7);
    }
  }

  private tellPasses(view: AnglesView): boolean {
    const notice = passNotice(view, (seat) => this.session.name(seat));
    if (!notice) return false;
    sound.notice();
    this.session.flash(notice);
    return true;
  }
}
