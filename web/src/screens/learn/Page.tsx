/** `#/learn`: the course for one learner, whose progress stays in this browser. */
import { retryReason } from "../../host/lessons";
import { noWebGl, prefersFlat } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { Section } from "../../ui/Section";
import { ServerAway } from "../../ui/ServerAway";
import { Switch } from "../../ui/Settings";
import { Course } from "./Course";
import { LESSONS } from "./lessons";
import { attempts, erase, load, record, seed, switches } from "./ownProgress";
import { ProgressButtons } from "./ProgressButtons";
import { SwitchesForm } from "./Switches";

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
  return (
    <Section title={t("home.learn")} back={open ? "#/learn" : "#/"}>
      {retryReason.value?.reason === "offline" && <ServerAway />}
      <Course
        lessons={LESSONS}
        switches={switches.value}
        attempts={attempts.value}
        onAttempt={record}
        seed={seed.value}
        route={{ open, onOpen: (lesson) => (location.hash = lesson ? `#/learn/${lesson}` : "#/learn") }}
      >
        <Options />
        <ProgressButtons attempts={attempts.value} onLoad={load} onErase={erase} />
        <p class="note">{t("learn.note")}</p>
      </Course>
    </Section>
  );
}
