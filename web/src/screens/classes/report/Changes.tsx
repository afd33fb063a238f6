/** Then and now in the fixed tasks and in each lesson, and what to practise, for the class or for one pupil. */
import type { Figures, PupilFigures } from "../../../host/types";
import { t } from "../../../lib/texts";
import { Icon } from "../../../ui/Icon";
import { lessonsOf, type Comparison } from "./progress";
import { ThenNow, Verdict } from "./ThenNow";
import { percent } from "./words";

/** `summed` says that the figures are a class's. `pupils` is how many of them the comparison counts. */
export function Headline({
  comparison,
  summed,
  pupils,
}: {
  comparison: Comparison;
  summed?: boolean;
  pupils?: number;
}) {
  return (
    <div class="report-headline">
      <header>
        <h3>{t(`report.source.${comparison.source}`)}</h3>
        <Verdict comparison={comparison} />
      </header>
      <ThenNow comparison={comparison} summed={summed} />
      <p class="note">
        {t(`report.about.${comparison.source}`)} {pupils && t("report.counted", { count: pupils })}
      </p>
    </div>
  );
}

export function Lessons({ figures, summed }: { figures: Figures; summed?: boolean }) {
  const lessons = lessonsOf(figures);
  if (!lessons.length) return null;
  return (
    <div class="report-lessons">
      <h3>{t("report.by-lesson")}</h3>
      <p class="note">{t("report.about.lessons")}</p>
      <ul>
        {lessons.map((change) => (
          <li key={change.lesson} data-lesson={change.lesson}>
            <header>
              <strong>{t(`learn.lesson.${change.lesson}`)}</strong>
              {summed && <small>{t("report.counted", { count: change.pupils })}</small>}
              {change.now && <Verdict comparison={change} />}
            </header>
            <ThenNow comparison={change} summed={summed} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Marks({ marks }: Pick<PupilFigures, "marks">) {
  if (!marks.length) return null;
  return (
    <div class="report-marks">
      <h3>{t("report.marks")}</h3>
      {marks.map((round, index) => (
        <ol key={index} aria-label={t(marks.length === 1 ? "report.first" : index ? "report.now" : "report.then")}>
          {round.map((mark, number) => (
            <li key={number} class={mark ? "report-high" : mark === false ? "report-low" : "report-unmet"}>
              {number + 1}
              {mark !== null && <Icon name={mark ? "check" : "close"} />}
              <span class="unseen">{t(`report.mark.${mark}`)}</span>
            </li>
          ))}
        </ol>
      ))}
    </div>
  );
}

export function Practise({ figures: { practise, recent }, atHome }: { figures: Figures; atHome?: boolean }) {
  if (!Object.keys(recent).length) return null;
  return (
    <div class="report-practise">
      <h3>
        <Icon name="bulb" /> {t(atHome ? "report.parent.home" : "report.practise")}
      </h3>
      {!practise.lessons.length && <p>{t(atHome ? "report.parent.well" : "report.practise-none")}</p>}
      {practise.lessons.map((lesson) => (
        <p key={lesson}>
          <strong>{t(`learn.lesson.${lesson}`)}</strong> · {t(`learn.about.${lesson}`)}{" "}
          {!atHome && recent[lesson] && t("report.lately", { score: percent(recent[lesson]) })}
        </p>
      ))}
      {practise.mistake && <p>{t(`report.advice.${practise.mistake}`)}</p>}
    </div>
  );
}
