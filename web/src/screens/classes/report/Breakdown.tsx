/** First tries by lesson, by kind of mistake and by orientation, and the games in pairs. */
import { CARDS, DIRECTIONS } from "../../../games/angles/geometry";
import type { Figures, Score, Tally } from "../../../host/types";
import { t } from "../../../lib/texts";
import { LESSONS } from "../../learn/lessons";
import { orientationsMet, orientationWords, outOf, percent } from "./words";

export function Breakdown({ figures: { tally, pairs } }: { figures: Figures }) {
  const moves = pairs.placed + pairs.missed;
  const scored = (label: string, score: Score | undefined) =>
    score && <Bar key={label} label={label} share={score.right / score.tasks} figure={outOf(score)} />;
  return (
    <div class="report-breakdown">
      {tally.score.tasks > 0 && (
        <>
          <div>
            <h3>{t("report.right")}</h3>
            <ul class="report-bars">
              {LESSONS.map((lesson) => scored(t(`learn.lesson.${lesson}`), tally.lessons[lesson]))}
              {scored(t("report.all-lessons"), tally.score)}
            </ul>
          </div>
          <div class="report-mistakes">
            <h3>{t("report.mistakes")}</h3>
            {tally.score.right === tally.score.tasks && <p class="note">{t("report.no-mistakes")}</p>}
            <ul class="report-bars">
              <Mistakes counts={tally.mistakes} among={tally.score.tasks - tally.score.right} />
            </ul>
          </div>
          <Orientations tally={tally} />
        </>
      )}
      {moves > 0 && (
        <div class="report-pairs">
          <h3>{t("pupil.pairs")}</h3>
          <ul class="report-bars">
            <Bar label={t("report.placed")} share={pairs.placed / moves} figure={pairs.placed} />
            <Bar label={t("report.missed")} share={pairs.missed / moves} figure={pairs.missed} mistake="any" />
            <Mistakes counts={pairs.mistakes} among={moves} />
          </ul>
        </div>
      )}
    </div>
  );
}

/** The commonest first. */
function Mistakes({ counts, among }: { counts: Tally["mistakes"]; among: number }) {
  return Object.entries(counts)
    .sort(([one, count], [other, more]) => more - count || one.localeCompare(other))
    .map(([mistake, count]) => (
      <Bar key={mistake} label={t(`learn.mistake.${mistake}`)} share={count / among} figure={count} mistake={mistake} />
    ));
}

interface BarProps {
  label: string;
  share: number;
  figure: string | number;
  mistake?: string;
}

function Bar({ label, share, figure, mistake }: BarProps) {
  return (
    <li data-mistake={mistake}>
      <span>{label} </span>
      <span class="report-meter">
        <i style={{ "--share": `${100 * share}%` }} />
      </span>
      <b>{figure}</b>
    </li>
  );
}

/** The cards as a grid of long edge by short edge, with the compass's directions as one more row. */
function Orientations({ tally }: { tally: Tally }) {
  const met = orientationsMet(tally);
  if (!met.length) return null;
  const columns = DIRECTIONS.filter((short) => met.some((each) => each.endsWith(short)));
  const rows = ["", ...DIRECTIONS].filter((long) => met.some((each) => each.slice(0, -1) === long));
  return (
    <div class="report-orientations">
      <h3>{t("report.by-orientation")}</h3>
      <table>
        <thead>
          <tr>
            <td />
            {columns.map((short) => (
              <th key={short} scope="col">
                <span>{orientationWords(short)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((long) => (
            <tr key={long}>
              <th scope="row">{long ? orientationWords(long) : t("report.pointing")}</th>
              {columns.map((short) => (
                <Square key={short} orientation={long + short} score={tally.orientations[long + short]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.some(Boolean) && <p class="note">{t("report.edges")}</p>}
    </div>
  );
}

function Square({ orientation, score }: { orientation: string; score: Score | undefined }) {
  if (!score) return <td class={CARDS.includes(orientation) ? "report-unmet" : undefined} />;
  const share = score.right / score.tasks;
  return (
    <td
      class={share < 0.5 ? "report-low" : share < 0.8 ? "report-middling" : "report-high"}
      data-orientation={orientation}
    >
      <b>{percent(score)}</b>{" "}
      <small>
        {score.right}/<wbr />
        {score.tasks}
      </small>
    </td>
  );
}
