/** The results as a spreadsheet: a row for each pupil, and one for the class. It is made here, where the labels are. */
import type { ClassResults, Lesson, Score, Tally } from "../../host/types";
import { language, t } from "../../lib/texts";
import type { Labels } from "./taught";
import { mistakesMet, nameOf, orientationsMet, orientationWords } from "./words";

type Cell = string | number;

/** Without it, Excel reads the file in the system's old code page. */
const BYTE_ORDER_MARK = "\ufeff";
/** Text that a spreadsheet may read as a formula, a number, a date (`Jan 2`) or a truth value (`TRUE`). */
const NOT_PLAIN = /^\P{L}|^\p{L}+[\s.,/-]*\d[\d\s.,/:-]*$|^(true|false|prawda|fałsz|verdadeiro|falso)$/iu;
/** A spreadsheet that expects the other separator starts a new cell here, whatever the quotes say. */
const FORMULA_WITHIN = /([,;][\s"]*)([=+\-@])/g;

/** A teacher's text, with an apostrophe wherever a spreadsheet would take it for something else. */
export function asText(label: string): string {
  const text = label
    .replace(/\p{Cc}+/gu, " ")
    .trim()
    .replace(FORMULA_WITHIN, "$1'$2");
  return NOT_PLAIN.test(text) ? `'${text}` : text;
}

export function csv({ pupils, total }: ClassResults, lessons: Lesson[], labels: Labels): string {
  const [separator, point] = language.value === "en" ? [",", "."] : [";", ","];
  const mistakes = mistakesMet(total);
  const orientations = orientationsMet(total);

  // A score is two columns: in one, `3/4` would become a date.
  const heads = (about: string) => [`${about}: ${t("class.answered")}`, `${about}: ${t("class.right")}`];
  const counts = (score?: Score) => [score?.tasks ?? 0, score?.right ?? 0];
  const figures = (tally: Tally): Cell[] => [
    ...counts(tally.score),
    tally.score.tasks ? Math.round((1000 * tally.score.right) / tally.score.tasks) / 10 : "",
    ...mistakes.map((mistake) => tally.mistakes[mistake] ?? 0),
    ...lessons.flatMap((lesson) => counts(tally.lessons[lesson])),
    ...orientations.flatMap((orientation) => counts(tally.orientations[orientation])),
  ];
  const rows: Cell[][] = [
    [
      ...["nickname", "label", "finished", "answered", "right"].map((column) => t(`class.${column}`)),
      `${t("class.right")} (%)`,
      ...mistakes.map((mistake) => t(`learn.mistake.${mistake}`)),
      ...lessons.flatMap((lesson) => heads(t(`learn.lesson.${lesson}`))),
      ...orientations.flatMap((orientation) => heads(orientationWords(orientation))),
    ],
    ...pupils.map((pupil) => [
      nameOf(pupil),
      asText(labels[pupil.number] ?? ""),
      pupil.finished.length,
      ...figures(pupil.tally),
    ]),
    [t("class.whole"), "", pupils.reduce((sum, { finished }) => sum + finished.length, 0), ...figures(total)],
  ];

  function written(cell: Cell): string {
    if (typeof cell === "number") return String(cell).replace(".", point);
    return /[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  }
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(written).join(separator)}\r\n`).join("");
}
