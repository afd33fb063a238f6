/** What the report prints: the class's sheets, and a page for a parent. */
import type { Roster, RosterPupil } from "../../../host/types";
import { t } from "../../../lib/texts";
import { Breakdown } from "./Breakdown";
import { Headline, Lessons, Practise } from "./Changes";
import { checkOf } from "./progress";
import { Pupils } from "./Pupils";
import { Finished, Summary } from "./Summary";
import { outOf, today, type Names } from "./words";

function Head({ title, className }: { title: string; className?: string }) {
  return (
    <header>
      <h1>{title}</h1>
      <p class="note">{["Teeter", className, today()].filter(Boolean).join(" · ")}</p>
    </header>
  );
}

export function ClassSheets({ roster, className, names }: { roster: Roster; className: string; names: Names }) {
  return (
    <>
      <article class="report-sheet">
        <Head title={className} />
        <Summary roster={roster} />
        <Lessons figures={roster.figures} summed />
        <Breakdown figures={roster.figures} />
        <p class="note">{t("report.practice")}</p>
      </article>
      <article class="report-sheet">
        <Head title={t("report.pupils")} className={className} />
        <Finished roster={roster} />
        <Pupils roster={roster} names={names} />
      </article>
    </>
  );
}

/** It is given one pupil and no roster, so that nothing of another child can get on to it. */
export function ParentSheet({ pupil, name, className }: { pupil: RosterPupil; name: string; className: string }) {
  const { figures } = pupil;
  const check = checkOf(figures);
  const { placed, missed } = figures.pairs;
  return (
    <article class="report-sheet report-parent">
      <Head title={`${pupil.emoji} ${name}`} className={className} />
      <p>{t("report.parent.intro")}</p>
      {check && <Headline comparison={check} />}
      <Lessons figures={figures} />
      {placed + missed > 0 && (
        <p>{t("report.parent.pairs", { score: outOf({ right: placed, tasks: placed + missed }) })}</p>
      )}
      <Practise figures={figures} atHome />
      <p class="note">{t("report.practice")}</p>
    </article>
  );
}
