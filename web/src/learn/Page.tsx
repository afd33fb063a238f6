/** `#/learn`: the course for one learner, whose progress stays in this browser. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { noWebGl, prefersFlat } from "../app/prefs";
import { stored } from "../app/storage";
import { t } from "../app/texts";
import { Section } from "../ui/Section";
import { Switch } from "../ui/Settings";
import { Course } from "./Course";
import { Keeping } from "./Keeping";
import { TOP_LEVEL } from "./progress";
import { DEFAULT_SWITCHES, LESSONS, type Attempt, type Switches } from "./types";

const LENGTHS = [2, 4, 6, 8, 12, 16, 24, 40];

function isCount(value: unknown, least = 0, most = Number.MAX_SAFE_INTEGER): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
}

function isAttempt(value: unknown): boolean {
  const { lesson, run, number, level, seed, answer, mistake, ...rest } = Object(value) as Attempt;
  const counts = [run, number, rest.try, seed].every((count) => isCount(count)) && isCount(level, 1, TOP_LEVEL);
  return (
    counts &&
    LESSONS.includes(lesson) &&
    typeof answer === "string" &&
    (mistake === null || typeof mistake === "string")
  );
}

function areSwitches(value: unknown): boolean {
  const { flat, side, compass, fixed_camera, tasks, ...rest } = Object(value) as Switches;
  const flags = [flat, compass, fixed_camera].every((flag) => typeof flag === "boolean");
  return flags && ["words", "picture"].includes(side) && isCount(tasks, 1, 40) && !Object.keys(rest).length;
}

const newSeed = (): number => 1 + Math.floor(Math.random() * 2 ** 29);

const attempts = stored<Attempt[]>("learn.attempts", [], (value) => Array.isArray(value) && value.every(isAttempt));
const switches = stored("learn.switches", DEFAULT_SWITCHES, areSwitches);
const seed = stored("learn.seed", 0, (value) => isCount(value));
seed.value ||= newSeed();

function Options(): JSX.Element {
  const [lengths] = useState(() => [...new Set([...LENGTHS, switches.value.tasks])].sort((a, b) => a - b));
  const { flat, side, compass, fixed_camera, tasks } = switches.value;
  const change = (part: Partial<Switches>): void => void (switches.value = { ...switches.value, ...part });
  const flag = (label: string, on: boolean, flipped: Partial<Switches>): JSX.Element => (
    <label class="switch">
      {label}
      <input type="checkbox" checked={on} onChange={() => change(flipped)} />
    </label>
  );
  return (
    <details class="learn-options">
      <summary>{t("learn.options")}</summary>
      {flag(t("learn.switch.flat"), flat, { flat: !flat })}
      {flag(t("learn.switch.side"), side === "picture", { side: side === "picture" ? "words" : "picture" })}
      {flag(t("learn.switch.compass"), compass, { compass: !compass })}
      {flag(t("learn.switch.camera"), fixed_camera, { fixed_camera: !fixed_camera })}
      {!noWebGl.value && <Switch label={t("table.flat")} on={prefersFlat} />}
      <label class="switch">
        {t("learn.switch.tasks")}
        <select value={tasks} onChange={(event) => change({ tasks: Number(event.currentTarget.value) })}>
          {lengths.map((length) => (
            <option value={length}>{length}</option>
          ))}
        </select>
      </label>
    </details>
  );
}

export function Page({ path }: { path: string }): JSX.Element {
  const open = LESSONS.find((lesson) => path === `learn/${lesson}`) ?? null;
  const erase = (): void => {
    attempts.value = [];
    seed.value = newSeed();
  };
  return (
    <Section title={t("home.learn")} back={open ? "#/learn" : "#/"}>
      <Course
        lessons={LESSONS}
        switches={switches.value}
        attempts={attempts.value}
        onAttempt={(attempt) => (attempts.value = [...attempts.value, attempt])}
        seed={seed.value}
        route={{ open, onOpen: (lesson) => (location.hash = lesson ? `#/learn/${lesson}` : "#/learn") }}
      >
        <Options />
        <Keeping attempts={attempts.value} onErase={erase} />
        <p class="note">{t("learn.note")}</p>
      </Course>
    </Section>
  );
}
