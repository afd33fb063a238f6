/** A pupil's screen: the way in, and then the course as the teacher planned it. */
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { setLanguage, t } from "../app/texts";
import { Course } from "../learn/Course";
import { Keeping } from "../learn/Keeping";
import { latestGo } from "../learn/progress";
import type { Lesson } from "../learn/types";
import { spaced } from "../together/Invite";
import { Alert } from "../ui/Alert";
import { Icon } from "../ui/Icon";
import { Section } from "../ui/Section";
import { useAttempt } from "../ui/useAttempt";
import type { Class } from "./api";
import { Desk, type Learner } from "./desk";
import { Name } from "./Name";
import { nameOf, trouble } from "./words";

/** The open lesson is in the address, so that going back leads to the list and not out of the class. */
export function PupilPage({ found, lesson }: { found: Class; lesson: string | undefined }): JSX.Element {
  const open = found.lessons.find((each) => each === lesson) ?? null;
  const desk = Desk.of(found.id);
  const learner = desk.learners.value.find(({ number }) => number === desk.current.value);
  useEffect(() => {
    // Only until someone has joined here: after that, the language is the pupil's to choose.
    if (!desk.learners.peek().length) void setLanguage(found.language);
  }, [desk, found]);
  return (
    <Section title={t("class.title", { code: spaced(found.code) })} back={open ? `#/class/${found.id}` : "#/"}>
      {learner ? <AtWork key={learner.number} {...{ found, desk, learner, open }} /> : <Door desk={desk} />}
    </Section>
  );
}

/** The answers that this device still holds for a class that is gone. */
export function Leftovers({ id }: { id: string }): JSX.Element | null {
  const { learners } = Desk.of(id);
  if (!learners.value.length) return null;
  return (
    <Keeping attempts={learners.value.flatMap(({ attempts }) => attempts)} onErase={() => (learners.value = [])} />
  );
}

function Door({ desk }: { desk: Desk }): JSX.Element {
  const { attempt, error } = useAttempt();
  const known = desk.learners.value;
  const removed = desk.removed.value;
  return (
    <div class="class-door">
      <Alert text={error ?? (removed && t("class.removed", { name: nameOf(removed) }))} />
      {known.length > 0 && <h2>{t("class.who")}</h2>}
      <div>
        {known.map((learner) => (
          <button key={learner.number} onClick={() => desk.seat(learner.number)}>
            <Name pupil={learner} />
          </button>
        ))}
        <button class="primary" onClick={() => attempt(() => desk.join())}>
          <Icon name={known.length ? "plus" : "next"} />
          {t(known.length ? "class.someone-new" : "class.start")}
        </button>
      </div>
      <p>{t("class.door")}</p>
    </div>
  );
}

interface AtWorkProps {
  found: Class;
  desk: Desk;
  learner: Learner;
  open: Lesson | null;
}

function AtWork({ found, desk, learner, open }: AtWorkProps): JSX.Element {
  const onOpen = (lesson: Lesson | null): void => {
    location.hash = `#/class/${found.id}${lesson ? `/${lesson}` : ""}`;
  };
  useLayoutEffect(() => {
    // A pupil who comes back goes on with the lesson left unfinished.
    const latest = learner.attempts.at(-1)?.lesson;
    if (!open && latest && !latestGo(learner.attempts, latest, found.switches.tasks).finished) onOpen(latest);
  }, []);
  const { attempt, error } = useAttempt();
  const refused = desk.refused.value?.number === learner.number ? desk.refused.value.problem : undefined;
  return (
    <>
      <div class="class-bar class-me" data-unsent={learner.attempts.length - learner.sent}>
        <p>
          <span class="unseen">{t("class.you-are")} </span>
          <Name pupil={learner} />
        </p>
        <button onClick={() => desk.seat(0)}>
          <Icon name="person" /> {t("class.next-pupil")}
        </button>
      </div>
      {desk.offline.value && (
        <p class="class-warning" role="status">
          {t("class.unsent")}
        </p>
      )}
      <Alert text={error ?? (refused && trouble(refused))} />
      <Course
        lessons={found.lessons}
        switches={found.switches}
        attempts={learner.attempts}
        onAttempt={(given) => desk.record(learner.number, given)}
        seed={learner.seed}
        route={{ open, onOpen }}
      >
        <Keeping attempts={learner.attempts} onErase={() => attempt(() => desk.erase(learner))} />
      </Course>
    </>
  );
}
