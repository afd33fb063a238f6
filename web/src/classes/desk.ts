/** The pupils of one class who use this device, and the outbox that brings their answers to the server. */
import { signal, type Signal } from "@preact/signals";
import { persist, problemOf } from "../api/client";
import type { Problem } from "../api/types";
import { randomId } from "../app/random";
import { stored } from "../app/storage";
import type { Attempt } from "../learn/types";
import { ATTEMPTS_IN_A_REQUEST, erasePupil, joinClass, sendAttempts, type Nickname } from "./api";

export interface Learner extends Nickname {
  token: string;
  seed: number;
  attempts: Attempt[];
  /** The server has this many of the attempts. The rest are the outbox. */
  sent: number;
}

export class Desk {
  private static readonly open = new Map<string, Desk>();

  readonly learners: Signal<Learner[]>;
  /** The number of the pupil at the device, or 0 between pupils. */
  readonly current: Signal<number>;
  readonly offline = signal(false);
  /** Why a pupil's answers are not being taken. */
  readonly refused = signal<{ number: number; problem: Problem } | undefined>(undefined);
  readonly removed = signal<Nickname | undefined>(undefined);
  private readonly sending = new Set<number>();
  /** Stays the same until a join is answered, so that trying again makes no second pupil. */
  private key = randomId();

  /** One desk for each class, so that its outbox goes on after its screen is left. */
  static of(id: string): Desk {
    const desk = Desk.open.get(id) ?? new Desk(id);
    Desk.open.set(id, desk);
    return desk;
  }

  private constructor(private readonly id: string) {
    this.learners = stored<Learner[]>(`class.${id}.pupils`, []);
    this.current = stored(`class.${id}.current`, 0);
    for (const { number, attempts, sent } of this.learners.peek()) {
      if (sent < attempts.length || number === this.current.peek()) void this.send(number);
    }
  }

  async join(): Promise<void> {
    const joined = await joinClass(this.id, this.key);
    this.key = randomId();
    const seed = parseInt(randomId().slice(0, 7), 16);
    this.learners.value = [...this.learners.peek(), { ...joined, seed, attempts: [], sent: 0 }];
    this.seat(joined.number);
  }

  seat(number: number): void {
    this.removed.value = undefined;
    this.current.value = number;
  }

  record(number: number, attempt: Attempt): void {
    this.change(number, ({ attempts }) => ({ attempts: [...attempts, attempt] }));
    void this.send(number);
  }

  /** On the server first: once this device has forgotten the token, only the teacher could do that. */
  async erase({ number, token }: Learner): Promise<void> {
    await erasePupil(this.id, token, number).catch((error: unknown) => {
      if (!["bad-token", "no-such-class"].includes(problemOf(error).reason)) throw error;
    });
    this.drop(number);
    this.seat(0);
  }

  /** Even with nothing to send it asks once, and so learns whether the pupil is still in the class. */
  private async send(number: number): Promise<void> {
    if (this.sending.has(number)) return;
    this.sending.add(number);
    try {
      for (let learner = this.find(number); learner;) {
        const { token, attempts, sent } = learner;
        const batch = attempts.slice(sent, sent + ATTEMPTS_IN_A_REQUEST);
        await persist(
          () => sendAttempts(this.id, token, batch),
          () => (this.offline.value = true),
        );
        this.change(number, (now) => ({ sent: Math.max(now.sent, sent + batch.length) }));
        learner = this.find(number);
        if (learner && learner.sent >= learner.attempts.length) break;
      }
      this.refused.value = undefined;
    } catch (error) {
      const problem = problemOf(error);
      if (problem.reason === "bad-token") {
        this.removed.value = this.find(number);
        this.drop(number);
      } else this.refused.value = { number, problem };
    } finally {
      this.offline.value = false;
      this.sending.delete(number);
    }
  }

  private find(number: number): Learner | undefined {
    return this.learners.peek().find((learner) => learner.number === number);
  }

  private change(number: number, changes: (learner: Learner) => Partial<Learner>): void {
    this.learners.value = this.learners
      .peek()
      .map((learner) => (learner.number === number ? { ...learner, ...changes(learner) } : learner));
  }

  private drop(number: number): void {
    this.learners.value = this.learners.peek().filter((learner) => learner.number !== number);
  }
}
