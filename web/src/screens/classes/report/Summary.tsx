/** The class at a glance: its assignment, then and now, how many improved, and what to practise. */
import type { Roster } from "../../../host/types";
import { t } from "../../../lib/texts";
import { Headline, Practise } from "./Changes";
import { hasFinished, headlineOf, improvedAmong } from "./progress";
import { Meter } from "./ThenNow";
import { workTitle } from "../words";

export function Finished({ roster }: { roster: Roster }) {
  const { current, pupils } = roster;
  if (current === null || !pupils.length) return null;
  const part = pupils.filter((pupil) => hasFinished(roster, pupil, current)).length;
  return (
    <p class="report-finished">
      <span>
        <strong>{workTitle(roster.assignments[current - 1], current)}</strong>:{" "}
        {t("report.finished-by", { part, whole: pupils.length })}
      </span>
      <Meter score={{ right: part, tasks: pupils.length }} />
    </p>
  );
}

export function Summary({ roster: { figures, pupils } }: { roster: Roster }) {
  const headline = headlineOf(figures);
  const improved = improvedAmong(pupils);
  const counted = headline?.source === "check" ? figures.check?.pupils : undefined;
  return (
    <div class="report-summary">
      {headline && <Headline comparison={headline} summed pupils={counted} />}
      {improved.whole > 0 ? (
        <p class="report-improved">
          <b>{t("report.of", improved)}</b> {t("report.improved-of")}
        </p>
      ) : (
        <p class="report-improved">{t("report.once")}</p>
      )}
      <Practise figures={figures} />
    </div>
  );
}
