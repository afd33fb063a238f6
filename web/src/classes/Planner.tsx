/** The teacher's first screen: the classes so far, and the plan for a new one. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../angles/geometry";
import { stored } from "../app/storage";
import { language, LANGUAGES, languageTag, t, type Language } from "../app/texts";
import { Course } from "../learn/Course";
import { DEFAULT_SWITCHES, LESSONS, type Attempt, type Lesson, type Switches } from "../learn/types";
import { spaced } from "../together/Invite";
import { Alert } from "../ui/Alert";
import { Choice } from "../ui/Choice";
import { Icon } from "../ui/Icon";
import { Section } from "../ui/Section";
import { useAttempt } from "../ui/useAttempt";
import { createClass } from "./api";
import { keepClass, taught } from "./taught";

const MOST_TASKS = 40;

/** The last plan is the likeliest next one. */
const lessons = stored<Lesson[]>("classes.lessons", LESSONS.slice(0, 3));
const switches = stored<Switches>("classes.switches", DEFAULT_SWITCHES);

function change(changes: Partial<Switches>): void {
  switches.value = { ...switches.value, ...changes };
}

function toggle(lesson: Lesson): void {
  lessons.value = LESSONS.filter((each) => lessons.value.includes(each) !== (each === lesson));
}

export function Planner(): JSX.Element {
  const [spoken, setSpoken] = useState<Language>();
  const [trying, setTrying] = useState(false);
  const { attempt, error, setError } = useAttempt();

  function ifPlanned(go: () => void): void {
    setError(lessons.value.length ? undefined : t("class.no-lesson"));
    if (lessons.value.length) go();
  }

  async function create(): Promise<void> {
    const plan = { lessons: lessons.value, switches: switches.value, language: spoken ?? language.value };
    const made = await createClass(plan);
    keepClass({ ...made, lessons: plan.lessons });
    location.hash = `#/teach/${made.id}/show`;
  }

  if (trying) return <Trial onEnd={() => setTrying(false)} />;
  return (
    <Section title={t("class.teach")}>
      <p>
        {t("class.intro")} {t("class.practice")}
      </p>
      <Classes />
      <section class="class-card class-plan">
        <h2>{t("class.new")}</h2>
        <fieldset class="class-lessons">
          <legend>{t("class.lessons")}</legend>
          {LESSONS.map((lesson) => (
            <label key={lesson}>
              <input
                type="checkbox"
                value={lesson}
                checked={lessons.value.includes(lesson)}
                onChange={() => toggle(lesson)}
              />
              <span>
                <strong>{t(`learn.lesson.${lesson}`)}</strong> <span class="note">{t(`learn.about.${lesson}`)}</span>
              </span>
            </label>
          ))}
          <p class="note">{t("class.no-reading")}</p>
        </fieldset>
        <div class="class-switches">
          <Choice
            label={t("class.side")}
            value={switches.value.side}
            choices={(["words", "picture"] as const).map((value) => ({ value, label: t(`class.side.${value}`) }))}
            onChange={(side) => change({ side })}
          />
          {(["flat", "compass", "fixed_camera"] as const).map((name) => (
            <label class="switch" key={name}>
              {t(`class.${name}`)}
              <input
                type="checkbox"
                checked={switches.value[name]}
                onChange={(event) => change({ [name]: event.currentTarget.checked })}
              />
            </label>
          ))}
          <label class="switch">
            {t("class.tasks")}
            <select
              value={switches.value.tasks}
              onChange={(event) => change({ tasks: Number(event.currentTarget.value) })}
            >
              {range(MOST_TASKS).map((below) => (
                <option key={below} value={below + 1}>
                  {below + 1}
                </option>
              ))}
            </select>
          </label>
          <label class="switch">
            {t("class.language")}
            <select
              value={spoken ?? language.value}
              onChange={(event) => setSpoken(event.currentTarget.value as Language)}
            >
              {Object.entries(LANGUAGES).map(([code, { name, tag }]) => (
                <option key={code} value={code} lang={tag}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <Alert text={error} />
          <button onClick={() => ifPlanned(() => setTrying(true))}>{t("class.try")}</button>
          <button class="primary" onClick={() => ifPlanned(() => attempt(create))}>
            {t("class.create")}
          </button>
        </div>
      </section>
    </Section>
  );
}

function Classes(): JSX.Element | null {
  if (!taught.value.length) return null;
  const when = new Intl.DateTimeFormat(languageTag(), { dateStyle: "medium", timeStyle: "short" });
  return (
    <section class="class-card">
      <h2>{t("class.yours")}</h2>
      <ul class="class-list">
        {taught.value.map(({ id, code, lessons, at }) => (
          <li key={id}>
            <a class="button" href={`#/teach/${id}`}>
              <strong>{spaced(code)}</strong>
              <span class="note">
                {[when.format(at), ...lessons.map((lesson) => t(`learn.lesson.${lesson}`))].join(" · ")}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Trial({ onEnd }: { onEnd: () => void }): JSX.Element {
  const [attempts, setAttempts] = useState<Attempt[]>([]);
  const [seed] = useState(() => Math.floor(Math.random() * 2 ** 28));
  return (
    <Section title={t("class.try")}>
      <div class="class-bar">
        <button onClick={onEnd}>
          <Icon name="sliders" /> {t("class.new")}
        </button>
        <p class="note">{t("class.trying")}</p>
      </div>
      <Course
        lessons={lessons.value}
        switches={switches.value}
        attempts={attempts}
        onAttempt={(given) => setAttempts((before) => [...before, given])}
        seed={seed}
      />
    </Section>
  );
}
