/** The events that devices at a table share but that are not stored: presence, reactions and moves in progress. */
import { signal } from "@preact/signals";
import type { FromPage, Reaction, TableEvent } from "../host/types";
import { trackAttendance, type Attendance } from "./attendance";

const STREAM_MS = 66;
const REACTION_MS = 3000;

export class LiveEvents {
  readonly presence = signal<Attendance | null>(null);
  readonly reactions = signal<{ seat: number; name: Reaction }[]>([]);
  /** The latest state of another device's move in progress. Each game gives the numbers its own meaning. */
  readonly hand = signal<{ ply: number; data: number[]; at: number } | null>(null);

  private readonly notePresence = trackAttendance((attendance) => (this.presence.value = attendance));
  private unsent: FromPage | undefined;
  private resting = false;

  constructor(private readonly send: (event: FromPage) => void) {}

  handle(event: TableEvent): void {
    if (event.event === "presence") this.notePresence(event);
    else if (event.event === "hand") this.hand.value = { ...event, at: performance.now() };
    else if (event.event === "reaction") {
      this.reactions.value = [...this.reactions.peek().filter(({ seat }) => seat !== event.seat), event];
      setTimeout(() => (this.reactions.value = this.reactions.peek().filter((other) => other !== event)), REACTION_MS);
    }
  }

  react(name: Reaction): void {
    this.send({ event: "reaction", name });
  }

  /** Shows the others a move in progress. Each message is whole, so all but the latest can be dropped. */
  stream(ply: number, data: number[]): void {
    this.unsent = { event: "hand", ply, data: data.map((value) => Math.round(value * 1000) / 1000) };
    if (!this.resting) this.flush();
  }

  private flush(): void {
    this.resting = this.unsent !== undefined;
    if (!this.unsent) return;
    this.send(this.unsent);
    this.unsent = undefined;
    setTimeout(() => this.flush(), STREAM_MS);
  }
}
