/** Sends the changes that a turn by hand makes. Each is sent in order, and repeated until the host answers. */
import { signal } from "@preact/signals";
import { problemOf } from "../../../host/client";
import type { Problem, StackoView } from "../../../host/types";
import { savePending } from "../../../table/pending";
import type { Session } from "../../../table/session";

export class WriteQueue {
  /** The number of writes that are not yet answered. */
  readonly pending = signal(0);
  closed = false;
  /** The table's version after all the queued writes. */
  private next: number;
  private queue = Promise.resolve();

  /** `version` rises with each answered write. If the table has another version, someone else has changed the game. */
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
    // A bot's writes are not stored for a reload, because the next holder of the lease plays the turn again.
    const answered = this.runner ? undefined : savePending(this.session.latest.peek().id, action, body);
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
