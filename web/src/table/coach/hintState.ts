/** Asks for a hint, and drops it as soon as the position changes. */
import { computed, effect, signal, untracked } from "@preact/signals";
import * as v from "valibot";
import { problemOf, TEMPORARY } from "../../host/client";
import type { Hint } from "../../host/types";
import { delay } from "../../lib/sleep";
import { stored } from "../../lib/storage";
import { t } from "../../lib/texts";
import type { Session } from "../session";
import { hintWords, isFalling } from "./words";

const RETRY_MS = 1000;

const StoredHint = v.object({
  move: v.string(),
  reason: v.string(),
  params: v.looseObject({}),
  chance: v.nullable(v.number()),
  proved: v.boolean(),
  outlook: v.nullable(v.object({ blocks: v.number(), most: v.number(), proved: v.boolean() })),
});

/** The hint with which the latest second try opens, for as long as nothing has happened at that table. */
export const openingHint = stored("coach.opening", v.nullable(v.object({ table: v.string(), hint: StoredHint })), null);

export class HintState {
  private readonly state = signal<{ position: string; hint: Hint | null } | null>(null);
  private asking?: AbortController;

  /**
   * In a game by hand, testing a block also raises the version. The hint must stay then, so the version is not used.
   */
  private readonly position = computed(() => {
    const { game_number, moves, over } = this.session.latest.value;
    return [game_number, over, ...moves].join();
  });

  /** The hint to show. While the page waits for it, `hint` is null. */
  readonly shown = computed(() => {
    const { game, latest, shown, review } = this.session;
    const [state, view] = [this.state.value, latest.value];
    const inView = review.value === null && shown.value.moves.length === view.moves.length;

    const overruled = state?.hint && game.rulesOut?.(view, state.hint.move);
    return state?.position === this.position.value && inView && !overruled ? state : null;
  });

  constructor(readonly session: Session) {}

  /** Points the hint out on the board, until the returned function is called. */
  follow(): () => void {
    const [{ id, version }, opening] = [this.session.latest.peek(), openingHint.peek()];
    if (opening?.table === id && version === 0) this.give(opening.hint);
    const stops = [
      effect(() => {
        const hint = this.shown.value?.hint;
        this.session.hinted.value = hint && !isFalling(hint) ? { move: hint.move } : null;
      }),
      effect(() => {
        if (this.position.value !== this.state.peek()?.position) untracked(() => this.dismiss());
      }),
    ];
    return () => {
      stops.forEach((stop) => stop());
      this.dismiss();
    };
  }

  async ask(): Promise<void> {
    const known = this.shown.peek();
    if (known) return void (known.hint && this.give(known.hint));
    const waiting = (this.state.value = { position: this.position.peek(), hint: null });
    const asking = (this.asking = new AbortController());
    this.session.announce(t("coach.thinking"));
    while (this.state.peek() === waiting) {
      const { version } = this.session.latest.peek();
      try {
        const hint = await this.session.api.hint(version, asking.signal);
        if (this.state.peek() === waiting) this.give(hint);
      } catch (error) {
        if (this.state.peek() !== waiting) return;
        const problem = problemOf(error);
        if (problem.reason === "stale-version" && this.session.latest.peek().version !== version) continue;
        // The queue may be full, or a proxy may have cut the wait. The server goes on with a search that has begun.
        if (TEMPORARY.includes(problem.reason)) {
          await delay(RETRY_MS);
          continue;
        }
        this.dismiss();
        this.session.refuse(problem);
      }
    }
  }

  dismiss(): void {
    this.state.value = null;
    this.asking?.abort();
  }

  private give(hint: Hint): void {
    const [game, view] = [this.session.game, this.session.latest.peek()];
    this.state.value = { position: this.position.peek(), hint };
    this.session.announce(hintWords(game, view, hint));
  }
}
