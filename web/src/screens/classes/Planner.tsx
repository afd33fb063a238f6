/** The teacher's first screen: the classes so far, and the plan for a new one. */
import { useState } from "preact/hooks";
import * as v from "valibot";
import { range } from "../../games/angles/geometry";
import { createClass } from "../../host/classes";
import type { Lesson, Switches } from "../../host/types";
import { stored } from "../../lib/storage";
import { language, languageTag, t, type Language } from "../../lib/texts";
import { spaced } from "../../table/people/Invite";
import { Alert } from "../../ui/Alert";
import { Choice } from "../../ui/Choice";
import { Button } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { LanguageSelect, Toggle } from "../../ui/Settings";
import { useRequest } from "../../ui/useRequest";
import { Course } from "../learn/Course";
import { DEFAULT_SWITCHES, LESSONS, MOST_TASKS, StoredSwitches, type Attempt } from "../learn/lessons";
import { saveClass, taught } from "./taught";

/** The last plan is the likeliest next one. */
const lessons = stored("classes.lessons", v.array(v.picklist(LESSONS)), LESSONS.slice(0, 3));
const switches = stored("classes.switches", StoredSwitches, DEFAULT_SWITCHES);

function change(changes: Partial<Switches>): void {
  switches.value = { ...switches.value, ...changes };
}

function toggle(lesson: Lesson): void {
  lessons.value = LESSONS.filter((each) => lessons.value.includes(each) !== (each === lesson));
}

export function Planner() {
  const [spoken, setSpoken] = useState<Language>();
  const [trying, setTrying] = useState(false);
  const { request, error, setError } = useRequest();

  function ifPlanned(go: () => void): void {
    setError(lessons.value.length ? undefined : t("class.no-lesson"));
    if (lessons.value.length) go();
  }

  async function create(): Promise<void> {
    const plan = { lessons: lessons.value, switches: switches.value, language: spoken ?? language.value };
    const made = await createClass(plan);
    saveClass({ ...made, lessons: plan.lessons });
    location.hash = `#/teach/${made.id}/show`;
  }

  if (trying) return <Preview onEnd={() => setTrying(false)} />;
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
            <Toggle
              key={name}
              label={t(`class.${name}`)}
              on={switches.value[name]}
              onChange={() => change({ [name]: !switches.value[name] })}
            />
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
            <LanguageSelect value={spoken ?? language.value} onChange={setSpoken} />
          </label>
          <Alert text={error} />
          <button onClick={() => ifPlanned(() => setTrying(true))}>{t("class.try")}</button>
          <button class="primary" onClick={() => ifPlanned(() => request(create))}>
            {t("class.create")}
          </button>
        </div>
      </section>
    </Section>
  );
}

function Classes() {
  if (!taught.value.length) return null;
  const when = new Intl.DateTimeFormat(languageTag(), { dateStyle: "medium", timeStyle: "short" });
  return (
    <section class="class-card">
      <h2>{t("class.yours")}</h2>
      <ul class="class-list">
        {taught.value.map(({ id, code, lessons = [], at }) => (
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

function Preview({ onEnd }: { onEnd: () => void }) {
  const [attempts, setAttempts] = useState<Attempt[]>([]);
  const [seed] = useState(() => Math.floor(Math.random() * 2 ** 28));
  return (
    <Section title={t("class.try")}>
      <div class="class-bar">
        <Button icon="sliders" label={t("class.new")} onClick={onEnd} />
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
