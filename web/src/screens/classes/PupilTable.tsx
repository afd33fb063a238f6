/** The pupils, a row each: where they are, and how their first tries went. */
import type { ClassResults, ClassView, PupilView, Tally } from "../../host/types";
import { t } from "../../lib/texts";
import { Icon } from "../../ui/Icon";
import { Name } from "./Name";
import { setLabel, type Labels } from "./taught";
import { mistakesMet, nameOf, outOf, percent } from "./words";

/** A pupil with work left is marked as quiet when idle for this long. After longer, the lesson is probably over. */
const QUIET_MINUTES = { least: 2, most: 30 };
const LONGEST_LABEL = 40;

interface Props {
  found: ClassView;
  results: ClassResults;
  labels: Labels;
  now: number;
  onChoose: (number: number) => void;
}

export function PupilTable({ found, results: { pupils, total }, labels, now, onChoose }: Props) {
  const mistakes = mistakesMet(total);
  return (
    <div class="class-roll" role="region" aria-label={t("class.pupils")} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {["nickname", "where", "label", "finished", "right"].map((column) => (
              <th key={column} scope="col">
                {t(`class.${column}`)}
              </th>
            ))}
            {mistakes.map((mistake) => (
              <th key={mistake} scope="col">
                {t(`learn.mistake.${mistake}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pupils.map((pupil) => (
            <tr key={pupil.number} class={pupil.stuck ? "class-stuck" : undefined}>
              <th scope="row">
                <button onClick={() => onChoose(pupil.number)}>
                  <Name pupil={pupil} />
                </button>
              </th>
              <Where found={found} pupil={pupil} now={now} />
              <td>
                <input
                  type="text"
                  aria-label={t("class.label-for", { name: nameOf(pupil) })}
                  value={labels[pupil.number] ?? ""}
                  maxLength={LONGEST_LABEL}
                  autocomplete="off"
                  spellcheck={false}
                  onInput={(event) => setLabel(found.id, pupil.number, event.currentTarget.value)}
                />
                <bdi class="class-printed">{labels[pupil.number]}</bdi>
              </td>
              <td>{t("class.of", { part: pupil.finished.length, whole: found.lessons.length })}</td>
              <Figures tally={pupil.tally} mistakes={mistakes} />
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{t("class.whole")}</th>
            <td />
            <td />
            <td />
            <Figures tally={total} mistakes={mistakes} />
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

function Where({ found, pupil, now }: { found: ClassView; pupil: PupilView; now: number }) {
  const { tasks } = found.switches;
  const through = pupil.finished.length === found.lessons.length && pupil.done >= tasks;
  const minutes = Math.floor((now - pupil.active_at) / 60);
  const quiet = !through && minutes >= QUIET_MINUTES.least && minutes <= QUIET_MINUTES.most;
  const place = pupil.lesson ? `${t(`learn.lesson.${pupil.lesson}`)} ${pupil.done}/${tasks}` : t("class.not-started");
  return (
    <td class="class-where">
      {through ? t("class.all-done") : place}
      {pupil.stuck && (
        <strong class="class-flag">
          <Icon name="flag" /> {t("class.stuck")}
        </strong>
      )}
      {quiet && <span class="class-flag note">{t("class.quiet", { minutes })}</span>}
    </td>
  );
}

function Figures({ tally, mistakes }: { tally: Tally; mistakes: string[] }) {
  return (
    <>
      <td class="class-score">
        <b>{percent(tally.score)}</b> {tally.score.tasks > 0 && <span class="note">{outOf(tally.score)}</span>}
      </td>
      {mistakes.map((mistake) => (
        <td key={mistake} data-mistake={mistake}>
          {tally.mistakes[mistake]}
        </td>
      ))}
    </>
  );
}
