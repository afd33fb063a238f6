/** This browser's place at one table: what it shows, what it may do, and what it has to say. */
import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { problemOf, type TableApi } from "../api/client";
import { listen } from "../api/live";
import type { Problem, View } from "../api/types";
import { sound } from "../app/sound";
import { t } from "../app/texts";
import { explain, seatName } from "./words";
import { Playback } from "./playback";

export interface Notice {
  title: string;
  detail?: string;
  picture?: ComponentChildren;
  tone?: "news" | "refusal";
}

const LOG_LENGTH = 12;

export class Session<V extends View = View> extends Playback<V> {
  readonly online = signal(true);
  readonly sending = signal(false);
  readonly notice = signal<Notice | null>(null);
  /** What screen readers are told, newest last. */
  readonly log = signal<{ key: number; text: string }[]>([]);

  /** Whether the screen shows the game as it stands and waits for a move from this device. */
  readonly myTurn = computed(() => {
    const view = this.shown.value;
    return this.current.value && !this.sending.value && view.to_move !== null && view.you.includes(view.to_move);
  });

  private noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly api: TableApi<V>,
    first: V,
  ) {
    super(first, (ply) => api.view(ply));
  }

  /** Follows the table until the returned function is called. */
  connect(): () => void {
    return listen(
      this.api,
      (view) => this.receive(view),
      (up) => (this.online.value = up),
    );
  }

  name(seat: number): string {
    return seatName(this.shown.value.seats, seat);
  }

  /** Sends a move. Answers null once it is stored, and it is then acted out; else the reason why it was not. */
  play(move: string): Promise<Problem | null> {
    return this.send("moves", { version: this.shown.peek().version, move });
  }

  async takeBack(): Promise<void> {
    const problem = await this.send("takeback", { version: this.latest.peek().version });
    if (problem) this.refuse(problem);
    else this.flash({ title: t("table.taken-back") });
  }

  async resign(seat: number): Promise<void> {
    this.refuse(await this.send("resign", { seat }));
  }

  /** Starts the next game, with the first move passing to the next seat. */
  async rematch(): Promise<void> {
    this.dismiss();
    this.refuse(await this.send("rematch", { first: 1 % this.latest.peek().seats.length }));
  }

  /** Tells screen readers something that others can see happening. */
  announce(text: string): void {
    const log = this.log.peek();
    this.log.value = [...log.slice(1 - LOG_LENGTH), { key: (log.at(-1)?.key ?? 0) + 1, text }];
  }

  /** Shows and announces a notice, for about as long as it takes to read. */
  flash(notice: Notice): void {
    const text = [notice.title, notice.detail].filter(Boolean).join(" ");
    this.announce(text);
    this.notice.value = notice;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => this.dismiss(), 2500 + 50 * text.length);
  }

  override lookAt(ply: number): void {
    this.dismiss();
    super.lookAt(ply);
  }

  dismiss(): void {
    this.notice.value = null;
  }

  /** Shows a problem in general words. A game explains its own refusals with `flash`. */
  refuse(problem: Problem | null): void {
    if (!problem) return;
    sound.refuse();
    this.flash({ title: explain(problem), tone: "refusal" });
  }

  private async send(action: Parameters<TableApi["post"]>[0], body: object): Promise<Problem | null> {
    this.sending.value = true;
    try {
      this.receive(await this.api.post(action, body));
      return null;
    } catch (error) {
      return problemOf(error);
    } finally {
      this.sending.value = false;
    }
  }
}
