/** The pupils of one class who use this device. It stores their answers and sends them to the host. */
import { signal, type Signal } from "@preact/signals";
import * as v from "valibot";
import { post } from "../../host/client";
import { ANSWERS_IN_A_REQUEST, joinClass, sendAttempts } from "../../host/pupils";
import { problemOf, withRetry } from "../../host/client";
import type { Nickname, Problem } from "../../host/types";
import { randomId } from "../../lib/random";
import { listRule, stored, storedList, unite } from "../../lib/storage";
import { Attempt, Count } from "../learn/lessons";
import { uniteAttempts } from "../learn/progress";

const LocalPupil = v.object({
  number: Count,
  animal: v.string(),
  emoji: v.string(),
  token: v.string(),
  seed: Count,
  attempts: v.array(Attempt),
  /** The host has this many of the attempts. The rest are still to be sent. */
  sent: Count,
});
export type LocalPupil = v.InferOutput<typeof LocalPupil>;

/** The added attempts count as unsent. The host ignores those that it already has. */
export const pupilsRule = listRule("class.*.pupils", LocalPupil, (own, restored) =>
  unite(
    own,
    restored,
    ({ number }) => number,
    (first, second) => ({ ...first, attempts: uniteAttempts(first.attempts, second.attempts) }),
  ),
);

export class DevicePupils {
  private static readonly open = new Map<string, DevicePupils>();

  readonly pupils: Signal<LocalPupil[]>;
  /** The number of the pupil at the device, or 0 between pupils. */
  readonly current: Signal<number>;
  readonly offline = signal(false);
  /** Why a pupil's answers are not being taken. */
  readonly refused = signal<{ number: number; problem: Problem } | undefined>(undefined);
  readonly removed = signal<Nickname | undefined>(undefined);
  private readonly sending = new Set<number>();
  /** Stays the same until a join is answered, so that trying again makes no second pupil. */
  private key = randomId();

  /** There is one instance for each class, so answers are still sent after the class's screen is closed. */
  static of(id: string): DevicePupils {
    const device = DevicePupils.open.get(id) ?? new DevicePupils(id);
    DevicePupils.open.set(id, device);
    return device;
  }

  private constructor(private readonly id: string) {
    this.pupils = storedList(`class.${id}.pupils`, LocalPupil);
    this.current = stored(`class.${id}.current`, Count, 0);
    for (const { number, attempts, sent } of this.pupils.peek()) {
      if (sent < attempts.length || number === this.current.peek()) void this.send(number);
    }
  }

  async join(): Promise<void> {
    const joined = await joinClass(this.id, this.key);
    this.key = randomId();
    const seed = parseInt(randomId().slice(0, 7), 16);
    this.pupils.value = [...this.pupils.peek(), { ...joined, seed, attempts: [], sent: 0 }];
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

  /** Erases on the host first. Once this device has dropped the token, only the teacher could erase the pupil. */
  async erase({ number, token }: LocalPupil): Promise<void> {
    await post(`classes/${this.id}/pupils/${number}/erase`, {}, { token }).catch((error: unknown) => {
      if (!["bad-token", "no-such-class"].includes(problemOf(error).reason)) throw error;
    });
    this.drop(number);
    this.seat(0);
  }

  /** Sends the unsent answers. It makes one request even if there are none, to learn whether the pupil was removed. */
  private async send(number: number): Promise<void> {
    if (this.sending.has(number)) return;
    this.sending.add(number);
    try {
      for (let pupil = this.find(number); pupil;) {
        const { token, attempts, sent } = pupil;
        const batch = attempts.slice(sent, sent + ANSWERS_IN_A_REQUEST);
        await withRetry(
          () => sendAttempts(this.id, token, batch),
          () => (this.offline.value = true),
        );
        this.change(number, (now) => ({ sent: Math.max(now.sent, sent + batch.length) }));
        pupil = this.find(number);
        if (pupil && pupil.sent >= pupil.attempts.length) break;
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

  private find(number: number): LocalPupil | undefined {
    return this.pupils.peek().find((pupil) => pupil.number === number);
  }

  private change(number: number, changes: (pupil: LocalPupil) => Partial<LocalPupil>): void {
    this.pupils.value = this.pupils
      .peek()
      .map((pupil) => (pupil.number === number ? { ...pupil, ...changes(pupil) } : pupil));
  }

  private drop(number: number): void {
    this.pupils.value = this.pupils.peek().filter((pupil) => pupil.number !== number);
  }
}
