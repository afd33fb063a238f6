/** A pupil's screen: joining the class, and then the course as the teacher planned it. */
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { ClassView, Lesson } from "../../host/types";
import { setLanguage, t } from "../../lib/texts";
import { spaced } from "../../table/people/Invite";
import { Alert } from "../../ui/Alert";
import { Button } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { useRequest } from "../../ui/useRequest";
import { Course } from "../learn/Course";
import { latestRun } from "../learn/progress";
import { ProgressButtons } from "../learn/ProgressButtons";
import { DevicePupils, type LocalPupil } from "./devicePupils";
import { Name } from "../classes/Name";
import { nameOf, problemWords } from "../classes/words";

/** The open lesson is in the address, so that going back leads to the list and not out of the class. */
export function PupilPage({ found, lesson }: { found: ClassView; lesson: string | undefined }) {
  const open = found.lessons.find((each) => each === lesson) ?? null;
  const device = DevicePupils.of(found.id);
  const pupil = device.pupils.value.find(({ number }) => number === device.current.value);
  useEffect(() => {
    // The class's language applies only until someone has joined on this device. After that, the pupil chooses.
    if (!device.pupils.peek().length) void setLanguage(found.language);
  }, [device, found]);
  return (
    <Section title={t("class.title", { code: spaced(found.code) })} back={open ? `#/class/${found.id}` : "#/"}>
      {pupil ? <PupilCourse key={pupil.number} {...{ found, device, pupil, open }} /> : <ChoosePupil device={device} />}
    </Section>
  );
}

/** The answers that this device still holds for a class that is gone. */
export function SavedAnswers({ id }: { id: string }) {
  const { pupils } = DevicePupils.of(id);
  if (!pupils.value.length) return null;
  return (
    <ProgressButtons attempts={pupils.value.flatMap(({ attempts }) => attempts)} onErase={() => (pupils.value = [])} />
  );
}

function ChoosePupil({ device }: { device: DevicePupils }) {
  const { request, error } = useRequest();
  const known = device.pupils.value;
  const removed = device.removed.value;
  return (
    <div class="class-door">
      <Alert text={error ?? (removed && t("class.removed", { name: nameOf(removed) }))} />
      {known.length > 0 && <h2>{t("class.who")}</h2>}
      <div>
        {known.map((pupil) => (
          <button key={pupil.number} onClick={() => device.seat(pupil.number)}>
            <Name pupil={pupil} />
          </button>
        ))}
        <Button
          icon={known.length ? "plus" : "next"}
          label={t(known.length ? "class.someone-new" : "class.start")}
          class="primary"
          onClick={() => request(() => device.join())}
        />
      </div>
      <p>{t("class.door")}</p>
    </div>
  );
}

interface PupilCourseProps {
  found: ClassView;
  device: DevicePupils;
  pupil: LocalPupil;
  open: Lesson | null;
}

function PupilCourse({ found, device, pupil, open }: PupilCourseProps) {
  const onOpen = (lesson: Lesson | null): void => {
    location.hash = `#/class/${found.id}${lesson ? `/${lesson}` : ""}`;
  };
  useLayoutEffect(() => {
    // A pupil who comes back goes on with the lesson left unfinished.
    const latest = pupil.attempts.at(-1)?.lesson;
    if (!open && latest && !latestRun(pupil.attempts, latest, found.switches.tasks).finished) onOpen(latest);
  }, []);
  const { request, error } = useRequest();
  const refused = device.refused.value?.number === pupil.number ? device.refused.value.problem : undefined;
  return (
    <>
      <div class="class-bar class-me" data-unsent={pupil.attempts.length - pupil.sent}>
        <p>
          <span class="unseen">{t("class.you-are")} </span>
          <Name pupil={pupil} />
        </p>
        <Button icon="person" label={t("class.next-pupil")} onClick={() => device.seat(0)} />
      </div>
      {device.offline.value && (
        <p class="class-warning" role="status">
          {t("class.unsent")}
        </p>
      )}
      <Alert text={error ?? (refused && problemWords(refused))} />
      <Course
        lessons={found.lessons}
        switches={found.switches}
        attempts={pupil.attempts}
        onAttempt={(given) => device.record(pupil.number, given)}
        seed={pupil.seed}
        route={{ open, onOpen }}
      >
        <ProgressButtons attempts={pupil.attempts} onErase={() => request(() => device.erase(pupil))} />
      </Course>
    </>
  );
}
