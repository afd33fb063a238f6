/** Stores what a turn by hand brings about, in order and each thing once, however bad the connection. */
import { signal } from "@preact/signals";
import { problemOf } from "../../api/client";
import type { Problem, StackoView } from "../../api/types";
import { keep } from "../../table/outbox";
import type { Session } from "../../table/session";

export class Ledger {
  /** The number of writes that are not yet answered. */
  readonly pending = signal(0);
  closed = false;
  /** The version that the next write will meet, once those before it are in. */
  private next: number;
  private queue = Promise.resolve();

  /** `version` follows this ledger's own writes: any other version means that someone else has changed the game. */
  constructor(
    private readonly session: Session<StackoView>,
    public version: number,
    private readonly runner: string | undefined,
    private readonly onRefusal: (problem: Problem) => void,
  ) {
    this.next = version;
  }

  write(action: "touch" | "moves", content: object): void {
    const body = { ...content, version: this.next++, runner: this.runner };
    // A bot's turn needs no keeping: whoever has the lease next plays it.
    const answered = this.runner ? undefined : keep(this.session.latest.peek().id, action, body);
    this.pending.value++;
    this.queue = this.queue
      .then(() => this.send(action, body))
      .then(answered)
      .finally(() => this.pending.value--);
  }

  private async send(action: "touch" | "moves", body: object): Promise<void> {
    if (this.closed) return;
    try {
      await this.session.deliver(action, body);
      this.version++;
    } catch (error) {
      this.closed = true;
      this.onRefusal(problemOf(error));
    }
  }
}
