/** Brings the screen up to the game one move at a time, and lets a player step through earlier moves. */
import { batch, computed, signal, type Signal } from "@preact/signals";
import type { View } from "../api/types";

/** Further behind than this, the screen jumps instead of acting each move out. */
const MOST_TO_ACT = 30;

/** What draws a game. */
export interface Actor<V> {
  /** Draws `view` at once: on opening, after a take-back, or on a jump in the move list. */
  show(view: V): void;
  /** Acts out the one move between the two views, and ends on `after`. */
  act(before: V, after: V): Promise<void>;
}

function leadsTo(earlier: View, later: View): boolean {
  return earlier.game_number === later.game_number && earlier.moves.every((move, i) => move === later.moves[i]);
}

export class Playback<V extends View> {
  /** The newest view from the server. */
  readonly latest: Signal<V>;
  /** The view on screen. */
  readonly shown: Signal<V>;
  /** The number of moves that the player has chosen to look at, or null to follow the game. */
  readonly review = signal<number | null>(null);
  readonly acting = signal(false);
  readonly current = computed(() => !this.acting.value && this.shown.value === this.latest.value);

  private actor: Actor<V> | undefined;
  /** True while the screen shows a ply that the player chose: the way back to the game is then a jump. */
  private leftTheGame = false;
  private readonly byPly = new Map<number, V>();

  constructor(
    first: V,
    private readonly fetchPly: (ply: number) => Promise<V>,
  ) {
    this.latest = signal(first);
    this.shown = signal(first);
    this.byPly.set(first.moves.length, first);
  }

  /** Hands the drawing to `actor`, until the returned function is called. */
  attach(actor: Actor<V>): () => void {
    this.actor = actor;
    actor.show(this.shown.peek());
    void this.catchUp();
    return () => {
      if (this.actor === actor) this.actor = undefined;
    };
  }

  receive(view: V): void {
    const known = this.latest.peek();
    if (view.revision > known.revision || (view.revision === known.revision && view.you.length > known.you.length)) {
      if (!leadsTo(known, view)) this.review.value = null;
      this.byPly.set(view.moves.length, view);
      batch(() => {
        this.latest.value = view;
        // Someone joining or asking for a take-back leaves the game alone, and must not disturb a move in the making.
        if (view.version === known.version && this.shown.peek() === known) this.shown.value = view;
      });
    }
    void this.catchUp();
  }

  lookAt(ply: number): void {
    this.review.value = ply >= this.latest.peek().moves.length ? null : Math.max(ply, 0);
    void this.catchUp();
  }

  private async viewAt(ply: number): Promise<V> {
    const latest = this.latest.peek();
    if (ply === latest.moves.length) return latest;
    const kept = this.byPly.get(ply);
    if (kept && !kept.over && leadsTo(kept, latest)) return kept;
    const fetched = await this.fetchPly(ply);
    if (!leadsTo(fetched, latest)) throw new Error("the game has changed since");
    this.byPly.set(ply, fetched);
    return fetched;
  }

  /** The next ply to put on screen and whether to act it out, or nothing if the screen is where it should be. */
  private nextStep(): { ply: number; act: boolean } | undefined {
    const [shown, latest, review] = [this.shown.peek(), this.latest.peek(), this.review.peek()];
    const goal = review ?? latest.moves.length;
    const behind = goal - shown.moves.length;
    if (!leadsTo(shown, latest)) return { ply: goal, act: false };
    if (behind === 0) return review === null && shown !== latest ? { ply: goal, act: false } : undefined;
    const act = behind === 1 || (behind > 0 && behind <= MOST_TO_ACT && review === null && !this.leftTheGame);
    return { ply: act ? shown.moves.length + 1 : goal, act };
  }

  private async catchUp(): Promise<void> {
    if (this.acting.peek() || !this.actor || !this.nextStep()) return;
    this.acting.value = true;
    try {
      for (let step = this.nextStep(); step && this.actor; step = this.nextStep()) {
        this.leftTheGame = this.review.peek() !== null;
        await this.put(await this.viewAt(step.ply), step.act);
      }
    } catch (error) {
      // An earlier view could not be had, or not be acted out. The newest one is always at hand.
      console.warn(error);
      this.review.value = null;
      await this.put(this.latest.peek(), false);
    } finally {
      this.acting.value = false;
    }
  }

  private async put(view: V, act: boolean): Promise<void> {
    const actor = this.actor;
    if (act) await actor?.act(this.shown.peek(), view);
    if (!act || actor !== this.actor) this.actor?.show(view);
    this.shown.value = view;
  }
}
