/** A pupil's screen: the way in, and then the course as the teacher planned it. */
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { setLanguage, t } from "../app/texts";
import { Course } from "../learn/Course";
import { Keeping } from "../learn/Keeping";
import { spaced } from "../together/Invite";
import { Alert } from "../ui/Alert";
import { Icon } from "../ui/Icon";
import { Section } from "../ui/Section";
import { useAttempt } from "../ui/useAttempt";
import type { Class } from "./api";
import { Desk, type Learner } from "./desk";
import { Name } from "./Name";
import { nameOf, trouble } from "./words";

export function PupilPage({ found }: { found: Class }): JSX.Element {
  const desk = Desk.of(found.id);
  const learner = desk.learners.value.find(({ number }) => number === desk.current.value);
  useEffect(() => {
    // Only until someone has joined here: after that, the language is the pupil's to choose.
    if (!desk.learners.peek().length) void setLanguage(found.language);
  }, [desk, found]);
  return (
    <Section title={t("class.title", { code: spaced(found.code) })}>
      {learner ? <AtWork key={learner.number} found={found} desk={desk} learner={learner} /> : <Door desk={desk} />}
    </Section>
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

function AtWork({ found, desk, learner }: { found: Class; desk: Desk; learner: Learner }): JSX.Element {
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
      >
        <Keeping attempts={learner.attempts} onErase={() => attempt(() => desk.erase(learner))} />
      </Course>
    </>
  );
}
