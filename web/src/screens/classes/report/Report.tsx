/** Who improved: the teacher's private screen of results. */
import { useState } from "preact/hooks";
import { settings } from "../../../host/settings";
import { getBackup, type TeacherKey } from "../../../host/teaching";
import type { Roster, RosterPupil } from "../../../host/types";
import { dated, saveFile } from "../../../lib/saving";
import { listOf, t } from "../../../lib/texts";
import { Alert } from "../../../ui/Alert";
import { Dialog } from "../../../ui/Dialog";
import { Button } from "../../../ui/Icon";
import { useRequest } from "../../../ui/useRequest";
import { Breakdown } from "./Breakdown";
import { Headline, Lessons, Marks, Practise } from "./Changes";
import { csv, type Cell } from "./csv";
import { checkOf, needsHelp } from "./progress";
import { Pupils } from "./Pupils";
import "./report.css";
import "./print.css";
import { ClassSheets, ParentSheet } from "./Sheets";
import { Finished, Summary } from "./Summary";
import { answersTable, figuresTable } from "./tables";
import { usePaper } from "./usePaper";
import { calledBy, type Names } from "./words";

interface Props {
  teacherKey: TeacherKey;
  roster: Roster;
  /** The host's time, in seconds. */
  now: number;
  className: string;
  names: Names;
}

function nextStep({ pupils, current }: Roster): string {
  if (!pupils.length) return t("report.empty.pupils");
  if (current === null) return t("report.empty.work");
  return t(settings.server ? "report.empty.server" : "report.empty.device");
}

export function Report({ teacherKey, roster, now, className, names }: Props) {
  const [chosen, setChosen] = useState<number>();
  const { request, error } = useRequest();
  const pupil = roster.pupils.find(({ number }) => number === chosen);
  const answered = roster.pupils.filter(({ figures }) => figures.doing);
  const stuck = roster.pupils.filter((each) => needsHelp(roster, each)).map((each) => calledBy(names, each));

  const classSheets = () => <ClassSheets roster={roster} className={className} names={names} />;
  const parentSheet = (child: RosterPupil) => (
    <ParentSheet key={child.number} pupil={child} name={calledBy(names, child)} className={className} />
  );
  const printOut = usePaper(() => (pupil ? parentSheet(pupil) : classSheets()));

  function save(kind: string, rows: Cell[][]): void {
    saveFile(dated(`teeter-${roster.code}-${kind}`, "csv"), new Blob([csv(rows)], { type: "text/csv" }));
  }

  async function saveAnswers(): Promise<void> {
    save("answers", answersTable(roster, names, await getBackup(teacherKey)));
  }

  return (
    <div class="report">
      <section class="report-card">
        <Finished roster={roster} />
        <p class="report-help" role="status">
          {stuck.length > 0 && t("report.help", { names: listOf(stuck) })}
        </p>
        {answered.length > 0 ? (
          <>
            <h2>{t("report.whole")}</h2>
            <Summary roster={roster} />
          </>
        ) : (
          <p>{nextStep(roster)}</p>
        )}
      </section>
      {answered.length > 0 && (
        <>
          <section class="report-keep" aria-label={t("report.keep")}>
            <Button icon="print" label={t("report.print.class")} onClick={() => printOut(classSheets())} />
            <Button
              icon="print"
              label={t("report.print.parents")}
              onClick={() => printOut(answered.map(parentSheet))}
            />
            <Button
              icon="save"
              label={t("report.csv.figures")}
              onClick={() => save("results", figuresTable(roster, names))}
            />
            <Button icon="save" label={t("report.csv.answers")} onClick={() => request(saveAnswers)} />
          </section>
          <Alert text={error} />
          <section class="report-card">
            <h2>{t("report.pupils")}</h2>
            <p class="note">{t("report.choose")}</p>
            <Pupils roster={roster} names={names} live={{ now, onChoose: setChosen }} />
          </section>
          {roster.figures.tally.score.tasks + roster.figures.pairs.games > 0 && (
            <section class="report-card report-total">
              <h2>{t("report.whole")}</h2>
              <Lessons figures={roster.figures} summed />
              <Breakdown figures={roster.figures} />
            </section>
          )}
        </>
      )}
      <p class="note">{t("report.practice")}</p>
      {pupil && (
        <Dialog wide title={`${pupil.emoji} ${calledBy(names, pupil)}`} onClose={() => setChosen(undefined)}>
          <OnePupil pupil={pupil} onPrint={() => printOut(parentSheet(pupil))} />
        </Dialog>
      )}
    </div>
  );
}

function OnePupil({ pupil: { figures }, onPrint }: { pupil: RosterPupil; onPrint: () => void }) {
  const check = checkOf(figures);
  if (!figures.doing) return <p>{t("report.no-answer")}</p>;
  return (
    <>
      {check && <Headline comparison={check} />}
      <Lessons figures={figures} />
      <Practise figures={figures} />
      <Button icon="print" label={t("report.print.parent")} onClick={onPrint} />
      <Marks marks={figures.marks} />
      <Breakdown figures={figures} />
    </>
  );
}
