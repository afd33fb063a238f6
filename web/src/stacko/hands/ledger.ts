/** Stores what a turn by hand brings about, in order and each thing once, however bad the connection. */
import { signal } from "@preact/signals";
import { problemOf } from "../../api/client";
import type { Problem, StackoView } from "../../api/types";
import type { Session } from "../../table/session";

export class Ledger {
  /** The number of writes that are not yet answered. */
  readonly pending = signal(0);
  closed = false;
  private queue = Promise.resolve();

  /** `version` follows this ledger's own writes: any other version means that someone else has changed the game. */
  constructor(
    private readonly session: Session<StackoView>,
    public version: number,
    private readonly runner: string | undefined,
    private readonly onRefusal: (problem: Problem) => void,
  ) {}

  write(action: "touch" | "moves", body: object): void {
    this.pending.value++;
    this.queue = this.queue.then(() => this.send(action, body)).finally(() => this.pending.value--);
  }

  private async send(action: "touch" | "moves", body: object): Promise<void> {
    if (this.closed) return;
    try {
      await this.session.deliver(action, { ...body, version: this.version, runner: this.runner }, () => !this.closed);
      this.version++;
    } catch (error) {
      this.closed = true;
      this.onRefusal(problemOf(error));
    }
  }
}
