/** With no server: takes in the pupils' work, and shows whose is still to come. */
import { useEffect } from "preact/hooks";
import type { Roster } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Scanner } from "../../ui/scan/Scanner";
import { collect, lastOutcome, missingWords, outcomeWords } from "./handIns";
import { Name } from "./Name";
import type { ClassProps } from "./useOverview";
import { workTitle } from "./words";

export function CollectTab({ mine, roster, show }: ClassProps) {
  useEffect(() => () => void (lastOutcome.value = null), []);

  async function take(route: string): Promise<void> {
    const data = /^(?:teach\/in\/)?([^/]*)$/.exec(route)?.[1];
    const reason = route.startsWith("class/card/") ? "is-card" : "not-work";
    lastOutcome.value = data ? await collect(data, mine.id) : { problem: { reason, message: "" } };
    show();
  }

  type Pupil = Roster["pupils"][number];
  const missing = ({ number }: Pupil): string => {
    const handIn = mine.handIns?.find((each) => each.number === number);
    return handIn ? missingWords(handIn) : "";
  };
  const stateOf = (pupil: Pupil): string =>
    missing(pupil)
      ? "partly"
      : pupil.figures.assignments.some(({ number }) => number === roster.current)
        ? "in"
        : "out";
  const outcome = lastOutcome.value;
  const work = roster.assignments[(roster.current ?? 0) - 1];
  return (
    <div class="teach-columns">
      <section class="class-card">
        <p>{t("teach.collect.how")}</p>
        <div role="status">
          {outcome && "handed" in outcome && (
            <p class={outcome.handed.refused.length ? "class-warning" : "teach-done"}>
              {outcomeWords(outcome, mine.id)}
            </p>
          )}
        </div>
        <Alert text={outcome && "problem" in outcome ? outcomeWords(outcome) : undefined} />
        <Scanner label={t("teach.collect.scan")} onRoute={take} />
      </section>
      <section class="class-card">
        {work && <h2>{workTitle(work, roster.current ?? 0)}</h2>}
        {["partly", "out", "in"].map((state) => {
          const pupils = roster.pupils.filter((pupil) => stateOf(pupil) === state);
          return (
            pupils.length > 0 && (
              <div key={state} class="teach-stack" data-handed={state}>
                <h3>{t(`teach.collect.${state}`, { count: pupils.length })}</h3>
                <ul class="teach-chips">
                  {pupils.map((pupil) => (
                    <li key={pupil.number}>
                      <Name pupil={pupil} /> <bdi>{mine.labels[pupil.number]}</bdi> <em>{missing(pupil)}</em>
                    </li>
                  ))}
                </ul>
              </div>
            )
          );
        })}
      </section>
    </div>
  );
}
