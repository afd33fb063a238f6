/** First tries by lesson, by kind of mistake and by orientation, for the class or for one pupil. */
import { CARDS, DIRECTIONS } from "../../games/angles/geometry";
import type { Score, Tally } from "../../host/types";
import { t } from "../../lib/texts";
import { LESSONS } from "../learn/lessons";
import { mistakesMade, orientationsMet, orientationWords, outOf, percent } from "./words";

export function Breakdown({ tally }: { tally: Tally }) {
  const mistakes = mistakesMade(tally);
  return (
    <div class="class-breakdown">
      <div>
        <h3>{t("class.by-lesson")}</h3>
        <ul class="class-bars">
          {LESSONS.flatMap((lesson) => {
            const score = tally.lessons[lesson];
            if (!score) return [];
            const label = t(`learn.lesson.${lesson}`);
            return <Bar key={lesson} label={label} share={score.right / score.tasks} figure={outOf(score)} />;
          })}
        </ul>
      </div>
      <div>
        <h3>{t("class.mistakes")}</h3>
        {!mistakes.length && <p class="note">{t("class.no-mistakes")}</p>}
        <ul class="class-bars class-mistakes">
          {mistakes.map(([mistake, count]) => (
            <Bar
              key={mistake}
              label={t(`learn.mistake.${mistake}`)}
              share={count / (tally.score.tasks - tally.score.right)}
              figure={String(count)}
            />
          ))}
        </ul>
      </div>
      <Orientations tally={tally} />
    </div>
  );
}

function Bar({ label, share, figure }: { label: string; share: number; figure: string }) {
  return (
    <li>
      <span>{label}</span>
      <span class="class-meter" style={{ "--share": `${100 * share}%` }} />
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
    <div class="class-orientations">
      <h3>{t("class.by-orientation")}</h3>
      <table>
        <thead>
          <tr>
            <td />
            {columns.map((short) => (
              <th key={short} scope="col">
                {orientationWords(short)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((long) => (
            <tr key={long}>
              <th scope="row">{long ? orientationWords(long) : t("class.pointing")}</th>
              {columns.map((short) => (
                <Square key={short} orientation={long + short} score={tally.orientations[long + short]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.some(Boolean) && <p class="note">{t("class.edges")}</p>}
    </div>
  );
}

function Square({ orientation, score }: { orientation: string; score: Score | undefined }) {
  if (!score) return <td class={CARDS.includes(orientation) ? "class-unmet" : undefined} />;
  const share = score.right / score.tasks;
  return (
    <td
      class={share < 0.5 ? "class-low" : share < 0.8 ? "class-middling" : "class-high"}
      data-orientation={orientation}
    >
      <b>{percent(score)}</b> <small>{`${score.right}/${score.tasks}`}</small>
    </td>
  );
}
