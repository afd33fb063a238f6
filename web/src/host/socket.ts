/** A table's WebSocket. It detects a lost connection, and reconnects until it succeeds. */
import type { Connection, TableListener, TableWatch } from "./transport";
import type { FromPage, TableEvent, View } from "./types";

const RETRY_MS = { first: 250, longest: 3000, whenFull: 5000 };
/** A lost connection may raise no error. So the page sends pings, and reconnects if one gets no answer. */
const PING = { everyMs: 8000, answerMs: 5000 };
/** Poses are dropped rather than queued behind this much unsent data. */
const MOST_UNSENT_BYTES = 16_000;
const NO_SUCH_TABLE = 4404;

export class TableSocket implements TableWatch {
  private socket: WebSocket | undefined;
  private wait = RETRY_MS.first;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private silence: ReturnType<typeof setTimeout> | undefined;
  private readonly pinging = setInterval(() => this.ping(), PING.everyMs);
  private readonly closing = new AbortController();

  constructor(
    private readonly url: string,
    private readonly token: string | undefined,
    private readonly listener: TableListener,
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
    this.disconnect();
  }

  private connect(): void {
    this.disconnect();
    const socket = (this.socket = new WebSocket(this.url));
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token ?? null, events: true }));
    socket.onmessage = ({ data }: MessageEvent<string>) => this.handle(JSON.parse(data) as View | TableEvent);
    socket.onclose = ({ code, reason }) =>
      this.onLost(code === NO_SUCH_TABLE ? "gone" : reason === "too-many-sockets" ? "full" : "down");
    this.expectAnswer();
  }

  private handle(message: View | TableEvent): void {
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
    this.silence ??= setTimeout(() => this.onLost("down"), PING.answerMs + this.wait);
  }

  private onLost(state: Connection): void {
    this.listener.state(state);
    if (state === "gone") return this.close();
    if (state === "full") this.wait = RETRY_MS.whenFull;
    this.disconnect();
    // The delay is random, so that a whole class does not reconnect at the same instant.
    this.retry = setTimeout(() => this.connect(), this.wait * (0.5 + Math.random()));
    this.wait = Math.min(this.wait * 2, RETRY_MS.longest);
  }

  private disconnect(): void {
    clearTimeout(this.retry);
    clearTimeout(this.silence);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = this.silence = undefined;
  }
}
