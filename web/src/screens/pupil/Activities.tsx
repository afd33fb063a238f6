/** An assignment as a course, with tiles for the fixed tasks and the game in pairs. */
import type { ComponentChildren } from "preact";
import type { Assignment } from "../../host/types";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";
import { Check } from "../learn/Check";
import { Course, Tile } from "../learn/Course";
import { folderName, newGo, type Folder } from "./folders";
import { record } from "./sender";
import { standingIn } from "./standing";

interface Props {
  folder: Folder;
  assignment: Assignment;
  open: string | undefined;
  onOpen: (activity: string | null) => void;
  /** Shown under the list. */
  children: ComponentChildren;
}

export function Activities({ folder, assignment, open, onOpen, children }: Props) {
  const { work, check } = assignment;
  const name = folderName(folder);
  const { attempts, finished, levels, answered, checkGo } = standingIn(folder, assignment);

  if (open === "check" && work.check) {
    const onAnswer = (number: number, answer: string): void => {
      const { level = 1, seed = 0 } = check[number] ?? {};
      const place = { run: checkGo ?? newGo(), number, try: 0 };
      record(name, assignment, { lesson: "check", ...place, level, seed, answer, mistake: null, orientation: null });
    };
    return <Check tasks={check} answered={answered} onAnswer={onAnswer} onClose={() => onOpen(null)} />;
  }

  const tile = (activity: "check" | "pairs", icon: "bulb" | "tower", tasks: number, suggested: boolean) => (
    <Tile
      name={activity}
      icon={<Icon name={icon} />}
      title={activity === "check" ? t("learn.fixed.title", { tasks }) : t("pupil.pairs")}
      about={t(`pupil.${activity}-about`)}
      done={answered.length}
      tasks={tasks}
      finished={finished.includes(activity)}
      suggested={suggested && !finished.includes(activity)}
      onOpen={() => onOpen(activity)}
    />
  );
  const lesson = work.lessons.find((each) => each === open) ?? null;
  const onlyGameLeft = [...work.lessons, ...(work.check ? (["check"] as const) : [])].every((each) =>
    finished.includes(each),
  );
  return (
    <>
      {!lesson && (
        <h2 class="pupil-week">
          {t(work.week ? "pupil.week" : "pupil.assignment", { number: work.week ?? assignment.number })}
        </h2>
      )}
      <Course
        {...{ attempts, levels }}
        lessons={work.lessons}
        switches={work.switches}
        seed={folder.seed}
        newRun={newGo}
        finished={work.lessons.filter((each) => finished.includes(each))}
        onAttempt={(attempt) => record(name, assignment, attempt)}
        route={{ open: lesson, onOpen }}
        before={work.check && tile("check", "bulb", check.length, true)}
        beforeIsNext={work.check && !finished.includes("check")}
        after={work.pairs && tile("pairs", "tower", 0, onlyGameLeft)}
      >
        {children}
      </Course>
    </>
  );
}
