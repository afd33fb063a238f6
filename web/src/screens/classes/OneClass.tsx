/** One class: its tabs, the screens that fill the window, and the reminder to save its file. */
import { settings } from "../../host/settings";
import type { Problem } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { IconButton } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { Cards } from "./Cards";
import { reasonToSave } from "./classFile";
import { CollectTab } from "./CollectTab";
import { OpenClassFile, SaveClassFile } from "./FileButtons";
import { FileTab, ForgetButton } from "./FileTab";
import { notice } from "./notice";
import { Loopback, Projector } from "./Projector";
import { PupilsTab } from "./PupilsTab";
import { Report } from "./report/Report";
import type { TaughtClass } from "./taught";
import { TryOut } from "./TryOut";
import { isLost, useOverview } from "./useOverview";
import { teacherWords, titleOf } from "./words";
import { WorkTab } from "./WorkTab";

const TABS = ["work", "pupils", ...(settings.server ? [] : ["collect"]), "results", "file"];

export function OneClass({ mine, screen, detail }: { mine: TaughtClass; screen?: string; detail?: string }) {
  const { roster, now, problem, show } = useOverview(mine, notice.value);
  if (!roster || isLost(problem)) return <Unopened mine={mine} problem={problem} />;
  const props = { mine, roster, show };
  const tried = screen === "try" && roster.assignments[Number(detail) - 1];
  if (tried) return <TryOut {...props} work={tried} />;
  if (screen === "show") return <Projector id={mine.id} roster={roster} />;
  if (screen === "cards") return <Cards {...props} only={detail} />;

  const tab = TABS.find((each) => each === screen) ?? "work";
  const reason = tab !== "file" && reasonToSave(mine, roster, Date.now());
  return (
    <Section title={titleOf(mine)} back="#/teach">
      <nav class="teach-tabs">
        {TABS.map((each) => (
          <a key={each} href={`#/teach/${mine.id}/${each}`} aria-current={each === tab ? "page" : undefined}>
            {t(`teach.tab.${each}`)}
          </a>
        ))}
      </nav>
      <div class="teach-notices">
        <Alert text={problem && (problem.reason === "offline" ? t("class.stale") : teacherWords(problem))} />
        {notice.value?.id === mine.id && (
          <div class="teach-done">
            <p role="status">{notice.value.text}</p>
            <IconButton icon="close" label={t("close")} onClick={() => (notice.value = null)} />
          </div>
        )}
        {reason && (
          <div class="class-warning class-bar teach-reminder">
            <p>{t(`teach.file.${reason}`)}</p>
            <SaveClassFile mine={mine} />
          </div>
        )}
        {tab === "work" && <Loopback />}
      </div>
      {tab === "work" && <WorkTab {...props} />}
      {tab === "pupils" && <PupilsTab {...props} />}
      {tab === "collect" && <CollectTab {...props} />}
      {tab === "results" && (
        <Report teacherKey={mine} roster={roster} now={now} className={titleOf(mine)} names={mine.labels} />
      )}
      {tab === "file" && <FileTab {...props} />}
    </Section>
  );
}

/** A class that is still opening, or that its host has lost, or whose key this browser lacks. */
export function Unopened({ mine, problem }: { mine?: TaughtClass; problem: Problem | undefined }) {
  return (
    <Section title={mine ? titleOf(mine) : t("class.teach")} back="#/teach">
      {problem ? <Alert text={teacherWords(problem)} /> : <p role="status">{t("section.opening")}</p>}
      {isLost(problem) && (
        <div class="class-bar">
          <OpenClassFile />
          {mine && <ForgetButton id={mine.id} />}
        </div>
      )}
    </Section>
  );
}
