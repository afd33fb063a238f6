/** A table's socket, which notices a dead link and comes back for as long as it takes. */
import type { TableApi } from "./client";
import type { FromPage, TableEvent, View } from "./types";

const RETRY_MS = { first: 250, longest: 3000 };
/** A link that is cut may never say so. We ask now and then, and give up on one that stays silent. */
const PING = { everyMs: 8000, answerMs: 5000 };
/** Poses are dropped rather than queued behind this much unsent data. */
const MOST_UNSENT_BYTES = 16_000;
const NO_SUCH_TABLE = 4404;

export type LinkState = "up" | "down" | "gone";

interface Listener<V> {
  view(view: V): void;
  event(event: TableEvent): void;
  state(state: LinkState): void;
}

export class Link<V extends View> {
  private socket: WebSocket | undefined;
  private wait = RETRY_MS.first;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private silence: ReturnType<typeof setTimeout> | undefined;
  private readonly pinging = setInterval(() => this.ping(), PING.everyMs);
  private readonly closing = new AbortController();

  constructor(
    private readonly api: TableApi<V>,
    private readonly listener: Listener<V>,
  ) {
    const { signal } = this.closing;
    const check = (): void => (this.socket ? this.ping() : this.connect());
    for (const event of ["online", "offline", "pageshow"]) addEventListener(event, check, { signal });
    document.addEventListener("visibilitychange", check, { signal });
    this.connect();
  }

  send(event: FromPage): void {
    const { socket } = this;
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_UNSENT_BYTES)
      socket.send(JSON.stringify(event));
  }

  close(): void {
    this.closing.abort();
    clearInterval(this.pinging);
    this.hangUp();
  }

  private connect(): void {
    this.hangUp();
    const socket = (this.socket = new WebSocket(this.api.liveUrl()));
    socket.onopen = () => socket.send(JSON.stringify({ token: this.api.token ?? null, events: true }));
    socket.onmessage = ({ data }: MessageEvent<string>) => this.hear(JSON.parse(data) as V | TableEvent);
    socket.onclose = ({ code }) => this.lose(code === NO_SUCH_TABLE);
    this.expectAnswer();
  }

  private hear(message: V | TableEvent): void {
    clearTimeout(this.silence);
    this.silence = undefined;
    this.wait = RETRY_MS.first;
    this.listener.state("up");
    if ("event" in message) this.listener.event(message);
    else this.listener.view(message);
  }

  private ping(): void {
    if (!this.socket) return;
    this.send({ event: "ping" });
    this.expectAnswer();
  }

  private expectAnswer(): void {
    this.silence ??= setTimeout(() => this.lose(false), PING.answerMs + this.wait);
  }

  private lose(gone: boolean): void {
    this.listener.state(gone ? "gone" : "down");
    if (gone) return this.close();
    this.hangUp();
    // Scattered, so that a whole class does not knock at the same instant.
    this.retry = setTimeout(() => this.connect(), this.wait * (0.5 + Math.random()));
    this.wait = Math.min(this.wait * 2, RETRY_MS.longest);
  }

  private hangUp(): void {
    clearTimeout(this.retry);
    clearTimeout(this.silence);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = this.silence = undefined;
  }
}
