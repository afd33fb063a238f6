/** Takes a pupil's hand-in into whichever class of this browser it is from, and says what came of it. */
import { signal } from "@preact/signals";
import { problemOf } from "../../host/client";
import { takeHandIn, type HandedIn } from "../../host/teaching";
import type { Problem } from "../../host/types";
import { listOf, t } from "../../lib/texts";
import { changeClass, taught, type HandIn, type TaughtClass } from "./taught";
import { labelled, teacherWords, titleOf } from "./words";

export type Outcome = { mine: TaughtClass; handed: HandedIn } | { mine?: TaughtClass; problem: Problem };

export const lastOutcome = signal<Outcome | null>(null);

/** Only the host can read a hand-in, so it is offered to each class in turn, starting with the class `first`. */
export async function collect(data: string, first?: string): Promise<Outcome> {
  for (const mine of [...taught.peek()].sort((a, b) => Number(b.id === first) - Number(a.id === first))) {
    try {
      const handed = await takeHandIn(mine, data);
      changeClass(mine.id, ({ handIns = [] }) => ({ handIns: withPart(handIns, handed) }));
      return { mine, handed };
    } catch (error) {
      const problem = problemOf(error);
      if (problem.reason !== "other-class") return { mine, problem };
    }
  }
  return { problem: { reason: "other-class", message: "" } };
}

function withPart(handIns: HandIn[], { number, batch, part, parts }: HandedIn): HandIn[] {
  const same = handIns.find((each) => each.number === number && each.batch === batch);
  // The same answers come as one link or as several codes, and once is enough.
  const kept = same && (same.parts === parts || !missingParts(same).length) ? same : { number, batch, parts, got: [] };
  return [{ ...kept, got: [...new Set([...kept.got, part])] }, ...handIns.filter((each) => each.number !== number)];
}

export function missingParts({ parts, got }: HandIn): string[] {
  return Array.from({ length: parts }, (_, index) => index + 1).flatMap((part) =>
    got.includes(part) ? [] : `${part}`,
  );
}

export function missingWords(handIn: HandIn): string {
  const missing = missingParts(handIn);
  return missing.length ? t("teach.collect.missing", { count: missing.length, parts: listOf(missing) }) : "";
}

/** `shown` is the id of the class on screen. */
export function outcomeWords(outcome: Outcome, shown?: string): string {
  if ("problem" in outcome) return teacherWords(outcome.problem);
  const { mine, handed } = outcome;
  const { number, part, parts, added, refused } = handed;
  const handIn = taught.value.find(({ id }) => id === mine.id)?.handIns?.find((each) => each.number === number);
  return [
    t(parts > 1 ? "teach.collect.part" : "teach.collect.from", {
      name: labelled(handed, mine.labels[number]),
      part,
      parts,
    }),
    t("teach.collect.added", { count: added }),
    refused.length > 0 && t("teach.collect.refused", { count: refused.length }),
    handIn && (missingWords(handIn) || (parts > 1 && t("teach.collect.whole"))),
    mine.id !== shown && t("teach.collect.elsewhere", { name: titleOf(mine) }),
  ]
    .filter(Boolean)
    .join(" ");
}
