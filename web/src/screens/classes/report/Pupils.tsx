/** The pupils in the order of their numbers: then and now, what to practise, and where each is in the assignment. */
import { settings } from "../../../host/settings";
import type { Roster, RosterPupil } from "../../../host/types";
import { t } from "../../../lib/texts";
import { Icon } from "../../../ui/Icon";
import { nameOf } from "../../../lib/nicknames";
import { headlineOf, needsHelp, partsDone } from "./progress";
import { ThenNow, Verdict } from "./ThenNow";
import { activityName } from "../words";
import { calledBy, type Names } from "./words";

/** A pupil with work left is marked as quiet when idle for this long. After longer, the lesson is probably over. */
const QUIET_MINUTES = { least: 2, most: 30 };

interface Props {
  roster: Roster;
  names: Names;
  /** Paper has neither the time nor anything to press. */
  live?: { now: number; onChoose: (number: number) => void };
}

export function Pupils({ roster, names, live }: Props) {
  return (
    <ul class="report-pupils">
      {roster.pupils.map((pupil) => {
        const { figures, number } = pupil;
        const headline = headlineOf(figures);
        const name = calledBy(names, pupil);
        const who = (
          <>
            <span aria-hidden="true">{pupil.emoji}</span>
            <span>
              <bdi>{name}</bdi> {name !== nameOf(pupil) && <small>{nameOf(pupil)}</small>}
            </span>
          </>
        );
        return (
          <li key={number} data-pupil={number} class={live && needsHelp(roster, pupil) ? "report-stuck" : undefined}>
            {live ? (
              <button class="report-who" onClick={() => live.onChoose(number)}>
                {who}
              </button>
            ) : (
              <p class="report-who">{who}</p>
            )}
            {headline ? (
              <ThenNow comparison={headline} />
            ) : (
              <p class="note">{!figures.doing && t("report.no-answer")}</p>
            )}
            <p class="report-change">
              {headline && <Verdict comparison={headline} />}{" "}
              {headline && <small>{t(`report.source.${headline.source}`)}</small>}
            </p>
            <p class="report-next">
              {figures.practise.lessons.length > 0 && (
                <>
                  <small>{t("report.practise")}</small> {figures.practise.lessons.map(activityName).join(" · ")}
                </>
              )}
            </p>
            <Where roster={roster} pupil={pupil} now={live?.now} />
          </li>
        );
      })}
    </ul>
  );
}

function Where({ roster, pupil, now }: { roster: Roster; pupil: RosterPupil; now: number | undefined }) {
  const { current } = roster;
  if (current === null) return null;
  const parts = partsDone(roster, pupil, current);
  const finished = parts.part === parts.whole;
  const begun = pupil.figures.assignments.some(({ number }) => number === current);
  const doing = now !== undefined && pupil.figures.doing?.assignment === current ? pupil.figures.doing : null;
  const working = doing && (!finished || doing.done < (doing.tasks ?? 0));
  const minutes = Math.floor(((now ?? 0) - pupil.active_at) / 60);
  // With no server, answers arrive only when they are handed in, so silence means nothing.
  const quiet = settings.server && working && minutes >= QUIET_MINUTES.least && minutes <= QUIET_MINUTES.most;
  return (
    <p class="report-where">
      {finished ? (
        <strong class="report-done">
          <Icon name="check" /> {t("report.finished")}
        </strong>
      ) : (
        <small>{begun ? t("report.parts", parts) : t("report.not-started")}</small>
      )}{" "}
      {working && (
        <span>
          {activityName(doing.lesson)} {doing.tasks !== null && `${doing.done}/${doing.tasks}`}{" "}
        </span>
      )}
      {doing?.stuck && (
        <strong>
          <Icon name="flag" /> {t("report.stuck")}
        </strong>
      )}
      {quiet && <small>{t("report.quiet", { minutes })}</small>}
    </p>
  );
}
