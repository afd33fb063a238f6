/** Brings the screen up to the game one move at a time, and lets a player step through earlier moves. */
import { batch, computed, signal, type Signal } from "@preact/signals";
import type { View } from "../host/types";
import { hurried } from "../lib/sleep";

/** If the screen is more moves behind than this, it jumps to the last one and animates none. */
const MOST_TO_ANIMATE = 30;

/** What draws a game. */
export interface Animator<V> {
  /** Draws `view` at once: on opening, after a take-back, or on a jump in the move list. */
  show(view: V): void;
  /** Animates the one move between the two views, and ends on `after`. */
  animate(before: V, after: V): Promise<void>;
}

function leadsTo(earlier: View, later: View): boolean {
  return earlier.game_number === later.game_number && earlier.moves.every((move, i) => move === later.moves[i]);
}

function botIsNext({ seats, to_move }: View): boolean {
  const seat = to_move === null ? undefined : seats[to_move];
  return Boolean(seat?.bot ?? seat?.stand_in);
}

export class Playback<V extends View> {
  /** The newest view from the host. */
  readonly latest: Signal<V>;
  /** The view on screen. */
  readonly shown: Signal<V>;
  /** The number of moves that the player has chosen to look at, or null to follow the game. */
  readonly review = signal<number | null>(null);
  readonly animating = signal(false);
  readonly current = computed(() => !this.animating.value && this.shown.value === this.latest.value);

  private animator: Animator<V> | undefined;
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

  /** Hands the drawing to `animator`, until the returned function is called. */
  attach(animator: Animator<V>): () => void {
    this.animator = animator;
    animator.show(this.shown.peek());
    void this.catchUp();
    return () => {
      if (this.animator === animator) this.animator = undefined;
      hurried.value = false;
    };
  }

  receive(view: V): void {
    const known = this.latest.peek();
    if (view.revision > known.revision || (view.revision === known.revision && view.you.length > known.you.length)) {
      if (!leadsTo(known, view)) this.review.value = null;
      this.byPly.set(view.moves.length, view);
      batch(() => {
        this.latest.value = view;
        // A join or a take-back request does not change the game, so it must not interrupt a half-made move.
        if (view.version === known.version && this.shown.peek() === known) this.shown.value = view;
      });
    }
    void this.catchUp();
  }

  lookAt(ply: number): void {
    this.review.value = ply >= this.latest.peek().moves.length ? null : Math.max(ply, 0);
    void this.catchUp();
  }

  /** Cuts the pauses short until the bots have moved. At a person's turn it does nothing. */
  hurry(): void {
    if (botIsNext(this.shown.peek())) hurried.value = true;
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

  /** The next ply to show, and whether to animate it. Undefined if the screen is up to date. */
  private nextStep(): { ply: number; animate: boolean } | undefined {
    const [shown, latest, review] = [this.shown.peek(), this.latest.peek(), this.review.peek()];
    const goal = review ?? latest.moves.length;
    const behind = goal - shown.moves.length;
    if (!leadsTo(shown, latest)) return { ply: goal, animate: false };
    if (behind === 0) return review === null && shown !== latest ? { ply: goal, animate: false } : undefined;
    const animate = behind === 1 || (behind > 0 && behind <= MOST_TO_ANIMATE && review === null && !this.leftTheGame);
    return { ply: animate ? shown.moves.length + 1 : goal, animate };
  }

  private async catchUp(): Promise<void> {
    if (this.animating.peek() || !this.animator || !this.nextStep()) return;
    this.animating.value = true;
    try {
      for (let step = this.nextStep(); step && this.animator; step = this.nextStep()) {
        this.leftTheGame = this.review.peek() !== null;
        await this.put(await this.viewAt(step.ply), step.animate);
      }
    } catch (error) {
      // An earlier view could not be fetched or animated, so the newest one is shown.
      console.warn(error);
      this.review.value = null;
      await this.put(this.latest.peek(), false);
    } finally {
      this.animating.value = false;
    }
  }

  private async put(view: V, animate: boolean): Promise<void> {
    const animator = this.animator;
    if (animate) await animator?.animate(this.shown.peek(), view);
    if (!animate || animator !== this.animator) this.animator?.show(view);
    if (!botIsNext(view)) hurried.value = false;
    this.shown.value = view;
  }
}
