/** An assignment as a pupil sees it, for the teacher to try. No answer is sent. */
import { useEffect, useState } from "preact/hooks";
import type { Lesson, Work } from "../../host/types";
import { t } from "../../lib/texts";
import { closeOnBack } from "../../ui/backButton";
import { Icon } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { Check } from "../learn/Check";
import { Course, Tile } from "../learn/Course";
import type { Attempt } from "../learn/lessons";
import { PairsGame } from "../pairs/PairsGame";
import type { ClassProps } from "./useOverview";
import { activityName } from "./words";

export function TryOut({ mine, roster, work }: ClassProps & { work: Work }) {
  const [attempts, setAttempts] = useState<Attempt[]>([]);
  const [answered, setAnswered] = useState<number[]>([]);
  const [open, setOpen] = useState<Lesson | "check" | "pairs" | null>(null);
  const [seed] = useState(() => Math.floor(Math.random() * 2 ** 28));
  const close = (): void => setOpen(null);
  useEffect(() => (open ? closeOnBack(close) : undefined), [open]);

  if (open === "pairs" && work.pairs) {
    return (
      <PairsGame
        settings={work.pairs}
        players={[
          { number: 1, animal: "fox", emoji: "🦊" },
          { number: 2, animal: "owl", emoji: "🦉" },
        ]}
        storageKey={`classes.tried-${Object.values(work.pairs).join("-")}`}
        onMove={() => undefined}
        onClose={close}
      />
    );
  }
  const tile = (name: "check" | "pairs", icon: "bulb" | "tower", tasks: number) => (
    <Tile
      name={name}
      icon={<Icon name={icon} />}
      title={activityName(name)}
      about={t(`pupil.${name}-about`)}
      done={answered.length}
      tasks={tasks}
      finished={tasks > 0 && answered.length >= tasks}
      onOpen={() => setOpen(name)}
    />
  );
  return (
    <Section title={t("class.try")} back={`#/teach/${mine.id}`}>
      {open === "check" ? (
        <Check
          tasks={roster.check}
          answered={answered}
          onAnswer={(number) => setAnswered((before) => [...before, number])}
          onClose={close}
        />
      ) : (
        <Course
          lessons={work.lessons}
          switches={work.switches}
          attempts={attempts}
          onAttempt={(given) => setAttempts((before) => [...before, given])}
          seed={seed}
          route={{ open: open === "pairs" ? null : open, onOpen: setOpen }}
          before={work.check && tile("check", "bulb", roster.check.length)}
          after={work.pairs && tile("pairs", "tower", 0)}
        >
          <p class="note">{t("teach.trying")}</p>
        </Course>
      )}
    </Section>
  );
}
