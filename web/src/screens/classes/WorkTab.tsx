/** A class's assignments: which one is given, and the ways to add, change and try one. */
import { useState } from "preact/hooks";
import { settings } from "../../host/settings";
import { assign, startUnit } from "../../host/teaching";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Button, Icon } from "../../ui/Icon";
import { useRequest } from "../../ui/useRequest";
import type { ClassProps } from "./useOverview";
import { teacherWords, workContents, workTitle } from "./words";
import { WorkDialog } from "./WorkDialog";

export function WorkTab({ mine, roster, show }: ClassProps) {
  const { assignments, current } = roster;
  const [editing, setEditing] = useState<number>();
  const { request, error } = useRequest(teacherWords);
  const here = `#/teach/${mine.id}`;
  const given = current && assignments[current - 1];
  return (
    <>
      <Alert text={error} />
      {given && (
        <section class="class-card">
          <h2>{t("teach.work.now", { title: workTitle(given, current) })}</h2>
          {!settings.server && <p class="note">{t("teach.show.again")}</p>}
          <div class="class-bar">
            <a class="button primary" href={`${here}/show`}>
              <Icon name="board" /> {t("teach.show")}
            </a>
            <a class="button" href={`${here}/cards`}>
              <Icon name="print" /> {t("teach.cards.all")}
            </a>
          </div>
        </section>
      )}
      {!assignments.some(({ week }) => week) && (
        <section class="class-card">
          <h2>{t("teach.unit")}</h2>
          <p>{t("teach.unit.about")}</p>
          <div class="class-bar">
            <button class={given ? undefined : "primary"} onClick={() => request(() => startUnit(mine).then(show))}>
              {t("teach.unit.start")}
            </button>
            <a class="button" href="#/teach/unit">
              <Icon name="book" /> {t("unit.title")}
            </a>
          </div>
        </section>
      )}
      <ol class="teach-works">
        {assignments.map((work, index) => {
          const number = index + 1;
          return (
            <li key={number} class="class-card" aria-current={number === current || undefined}>
              <div>
                <h3>{workTitle(work, number)}</h3>
                <p class="note">{workContents(work)}</p>
              </div>
              <div class="class-bar">
                {number === current ? (
                  <strong class="teach-given">
                    <Icon name="check" /> {t("teach.work.given")}
                  </strong>
                ) : (
                  <button onClick={() => request(() => assign(mine, number, null, true).then(show))}>
                    {t("teach.work.give")}
                  </button>
                )}
                <button onClick={() => setEditing(number)}>{t("teach.work.change")}</button>
                <a class="button" href={`${here}/try/${number}`}>
                  {t("class.try")}
                </a>
                {work.week && (
                  <a class="button" href={`#/teach/unit/${work.week}`}>
                    {t("teach.work.plan")}
                  </a>
                )}
              </div>
            </li>
          );
        })}
      </ol>
      <div class="class-bar">
        <Button icon="plus" label={t("teach.work.new")} onClick={() => setEditing(assignments.length + 1)} />
      </div>
      {editing && <WorkDialog {...{ mine, roster, show }} number={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
