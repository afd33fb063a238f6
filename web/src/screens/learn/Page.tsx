/** `#/learn`: the course for one learner, whose progress stays in this browser. */
import { useState } from "preact/hooks";
import { retryReason } from "../../host/lessons";
import type { Switches } from "../../host/types";
import { noWebGl, prefersFlat } from "../../lib/prefs";
import { stored, storedList } from "../../lib/storage";
import { t } from "../../lib/texts";
import { Section } from "../../ui/Section";
import { ServerAway } from "../../ui/ServerAway";
import { Switch, Toggle } from "../../ui/Settings";
import { Course } from "./Course";
import { Attempt, Count, DEFAULT_SWITCHES, LESSONS, StoredSwitches } from "./lessons";
import { attemptsRule } from "./progress";
import { ProgressButtons } from "./ProgressButtons";

const LENGTHS = [2, 4, 6, 8, 12, 16, 24, 40];

const newSeed = (): number => 1 + Math.floor(Math.random() * 2 ** 29);

const attempts = storedList(attemptsRule.key, Attempt);
const switches = stored("learn.switches", StoredSwitches, DEFAULT_SWITCHES);
const seed = stored("learn.seed", Count, 0);
seed.value ||= newSeed();

function Options() {
  const [lengths] = useState(() => [...new Set([...LENGTHS, switches.value.tasks])].sort((a, b) => a - b));
  const { flat, side, compass, fixed_camera, tasks } = switches.value;
  const change = (part: Partial<Switches>): void => void (switches.value = { ...switches.value, ...part });
  const flag = (label: string, on: boolean, flipped: Partial<Switches>) => (
    <Toggle label={label} on={on} onChange={() => change(flipped)} />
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

export function Page({ path }: { path: string }) {
  const open = LESSONS.find((lesson) => path === `learn/${lesson}`) ?? null;
  const erase = (): void => {
    attempts.value = [];
    seed.value = newSeed();
  };
  return (
    <Section title={t("home.learn")} back={open ? "#/learn" : "#/"}>
      {retryReason.value?.reason === "offline" && <ServerAway />}
      <Course
        lessons={LESSONS}
        switches={switches.value}
        attempts={attempts.value}
        onAttempt={(attempt) => (attempts.value = [...attempts.value, attempt])}
        seed={seed.value}
        route={{ open, onOpen: (lesson) => (location.hash = lesson ? `#/learn/${lesson}` : "#/learn") }}
      >
        <Options />
        <ProgressButtons attempts={attempts.value} onErase={erase} />
        <p class="note">{t("learn.note")}</p>
      </Course>
    </Section>
  );
}
