/** `#/learn`: the course for one learner, whose progress stays in this browser. */
import { retryReason } from "../../host/lessons";
import { noWebGl, prefersFlat } from "../../lib/prefs";
import { stored, storedList } from "../../lib/storage";
import { t } from "../../lib/texts";
import { Section } from "../../ui/Section";
import { ServerAway } from "../../ui/ServerAway";
import { Switch } from "../../ui/Settings";
import { Course } from "./Course";
import { Attempt, Count, DEFAULT_SWITCHES, LESSONS, StoredSwitches } from "./lessons";
import { attemptsRule } from "./progress";
import { ProgressButtons } from "./ProgressButtons";
import { SwitchesForm } from "./Switches";

const newSeed = (): number => 1 + Math.floor(Math.random() * 2 ** 29);

const attempts = storedList(attemptsRule.key, Attempt);
const switches = stored("learn.switches", StoredSwitches, DEFAULT_SWITCHES);
const seed = stored("learn.seed", Count, 0);
seed.value ||= newSeed();

function Options() {
  return (
    <details class="learn-options">
      <summary>{t("learn.options")}</summary>
      <SwitchesForm switches={switches.value} onChange={(chosen) => (switches.value = chosen)} />
      {!noWebGl.value && <Switch label={t("table.flat")} on={prefersFlat} />}
      <p class="note">{t("learn.options.later")}</p>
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
