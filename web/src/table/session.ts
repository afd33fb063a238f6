/** This browser's session at one table: what it shows, what it may do, and its notices. */
import { computed, signal, type Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { explain, isDeviceTable, problemOf, withRetry } from "../host/client";
import type { TableAction, TableApi } from "../host/tables";
import { ApiError, type Connection, type TableWatch } from "../host/transport";
import type { BotLevel, Problem, View } from "../host/types";
import { showTips } from "../lib/prefs";
import { sound } from "../lib/sound";
import { listOf, t } from "../lib/texts";
import type { Game } from "./game";
import { LiveEvents } from "./liveEvents";
import { dropPending, savePending } from "./pending";
import { Playback } from "./playback";
import { canFollow } from "./restored";
import { movesHere } from "./seating";
import { seatName, tableNews } from "./words";

export interface Notice {
  title: string;
  detail?: string;
  picture?: ComponentChildren;
  tone?: "news" | "refusal";
}

export interface Celebration {
  kind: "win" | "record" | "perfect";
  text: string;
}

/** What a game in class has in place of this device's preferences and its way home. */
export interface InClass {
  guided: boolean;
  tips: Signal<boolean>;
  leave: () => void;
}

const LOG_LENGTH = 12;
const CELEBRATION_MS = 4000;

export class Session<V extends View = View> extends Playback<V> {
  readonly connection = signal<Connection>("up");
  /** Set once the host's table is not the one on screen: it has gone back in time, or is gone. It must be opened anew. */
  readonly outdated = signal<"went-back" | "gone" | null>(null);
  /** Why a request is being repeated. */
  readonly retryReason = signal<Problem | null>(null);
  /** Whether the table's server cannot be reached. */
  readonly cutOff = computed(() => this.connection.value === "down" || this.retryReason.value?.reason === "offline");
  readonly live = new LiveEvents((event) => this.watch?.send(event));
  /** When the turn's time runs out, by `performance.now()`. */
  readonly deadline = signal<number | null>(null);
  /** The version that an unanswered request is meant to change. Once the game is past it, the answer no longer matters. */
  private readonly changing = signal<number | null>(null);
  readonly sending = computed(() => this.changing.value === this.latest.value.version);
  readonly notice = signal<Notice | null>(null);
  readonly celebration = signal<Celebration | null>(null);
  /** Whether the move list and its arrows are shown. */
  readonly browsing = signal(false);
  /** The move that the coach points out in the position on screen. It is a new object each time it is asked for. */
  readonly hinted = signal<{ move: string } | null>(null);
  /** When a puzzle has ended, this replaces the game's sentence, and the puzzle's page shows the controls. */
  readonly verdict = signal<string | null>(null);
  /** What screen readers are told, newest last. */
  readonly log = signal<{ key: number; text: string }[]>([]);

  /** Whether the screen shows the game as it stands and waits for a move from this device. */
  readonly myTurn = computed(() => this.current.value && !this.sending.value && movesHere(this.shown.value));

  private watch: TableWatch | undefined;
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly game: Game<V>,
    readonly api: TableApi<V>,
    first: V,
    readonly inClass?: InClass,
  ) {
    super(first, (ply) => api.view(ply));
    this.browsing.value = api.game !== undefined;
  }

  /** Whether the table is kept on this device, with no server behind it. */
  get onDevice(): boolean {
    return isDeviceTable(this.latest.peek().id);
  }

  /** Whether tips for beginners are shown. */
  get tips(): Signal<boolean> {
    return this.inClass?.tips ?? showTips[this.game.name];
  }

  /** Follows the table until the returned function is called. */
  connect(): () => void {
    let first = true;
    const watch = (this.watch = this.api.watch({
      view: (view) => {
        // A socket's first view may only be late, so a fresh one decides.
        if (first && !canFollow(this.latest.peek(), view)) withRetry(() => this.compareWithHost()).catch(console.warn);
        else this.receive(view as V);
        first = false;
      },
      event: (event) => this.live.handle(event),
      state: (state) => {
        first ||= state !== "up";
        if (state === "gone") this.outdated.value = "gone";
        else this.connection.value = state;
      },
    }));
    return () => watch.close();
  }

  /** Takes in the host's view. If the host has gone back, it throws, and drops what was meant for the lost game. */
  private async compareWithHost(): Promise<void> {
    if (!this.outdated.peek()) {
      const known = this.latest.peek();
      const view = await this.api.view();
      if (canFollow(known, view)) this.receive(view);
      else if (!this.outdated.peek()) {
        dropPending(view.id);
        this.outdated.value = "went-back";
      }
    }
    if (this.outdated.peek()) throw new ApiError({ reason: "stale-version", message: "The table has gone back." });
  }

  override receive(view: V): void {
    const known = this.latest.peek();
    super.receive(view);
    if (view.revision < known.revision) return;
    const left = view.clock?.left_ms ?? null;
    this.deadline.value = left === null ? null : performance.now() + left;
    if (view.game_number !== known.game_number) this.browsing.value = false;
    if (!view.over && known.over) this.celebration.value = null;
    const news = tableNews(known, view) ?? this.rematchNews(known, view);
    if (news) this.flash({ title: news });
  }

  /** The question itself is in the dock, so only a player who is looking back needs a notice of it. */
  private rematchNews(before: V, after: V): string | undefined {
    const askers = ({ players }: V): number[] =>
      players.flatMap((player, seat) => (player.wants_rematch ? [seat] : []));
    const [earlier, now] = [askers(before), askers(after)];
    if (earlier.length && !now.length) return t("rematch.dropped");
    if (earlier.length || !now.length || !this.browsing.peek()) return;
    return t("rematch.asked", { names: listOf(now.map((seat) => this.name(seat))), count: now.length });
  }

  name(seat: number): string {
    return seatName(this.shown.value.seats, seat, this.shown.value.players);
  }

  /** Sends a move. Returns null once it is stored, or the problem if it was refused. */
  play(move: string): Promise<Problem | null> {
    const { id, version } = this.shown.peek();
    const body = { version, move };
    this.browsing.value = false;
    return this.send("moves", body).finally(savePending(id, "moves", body));
  }

  /** Asks for a take-back, or answers another player who has. */
  async takeBack(decline = false): Promise<void> {
    const { version, revision } = this.latest.peek();
    this.refuse(await this.send("takeback", { version, revision, ...(decline && { decline }) }));
  }

  async resign(seat: number): Promise<void> {
    this.refuse(await this.send("resign", { version: this.latest.peek().version, seat }));
  }

  /** Asks for the next game, or agrees to it. It starts once everyone has, with the first move passing to the next seat. */
  async rematch(): Promise<void> {
    const { version, seats } = this.latest.peek();
    this.dismiss();
    const problem = await this.send("rematch", { version, ask: true, first: 1 % seats.length });
    // Someone else was quicker to start it.
    if (problem?.reason !== "stale-version") this.refuse(problem);
  }

  /** Says no to a rematch, or withdraws the question. */
  async declineRematch(): Promise<void> {
    const problem = await this.send("rematch", { version: this.latest.peek().version, decline: true });
    if (problem?.reason !== "stale-version") this.refuse(problem);
  }

  /** Gives a seat to a bot or, with null, takes it back. */
  async seatBot(seat: number, bot: BotLevel | null): Promise<void> {
    this.refuse(await this.send(`seats/${seat}`, { bot }));
  }

  /** Sends a request until it is answered. The host counts a repeated one once. */
  async deliver(action: TableAction, body: object): Promise<void> {
    let repeated = false;
    const attempt = async (): Promise<V> => {
      // A server that was away may be back at this version with other moves.
      if (repeated && !this.onDevice) await this.compareWithHost();
      repeated = true;
      return this.api.change(action, body);
    };
    try {
      this.receive(await withRetry(attempt, (problem) => (this.retryReason.value = problem)));
    } finally {
      this.retryReason.value = null;
    }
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

  /** Cheers, and shows `text` under confetti for a few seconds. */
  celebrate(kind: Celebration["kind"], text: string): void {
    const celebration = { kind, text };
    this.announce(text);
    if (!this.celebration.peek()) sound.cheer();
    this.celebration.value = celebration;
    setTimeout(() => {
      if (this.celebration.peek() === celebration) this.celebration.value = null;
    }, CELEBRATION_MS);
  }

  /** Infinity goes back to the game and puts the move list away. */
  override lookAt(ply: number): void {
    this.dismiss();
    this.celebration.value = null;
    this.browsing.value = ply !== Infinity;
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

  protected async send(action: TableAction, body: object): Promise<Problem | null> {
    const { version } = this.latest.peek();
    this.changing.value = version;
    try {
      await this.deliver(action, body);
      return null;
    } catch (error) {
      return problemOf(error);
    } finally {
      if (this.changing.peek() === version) this.changing.value = null;
    }
  }
}
