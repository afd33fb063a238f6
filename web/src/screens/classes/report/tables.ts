/** The report as two tables for a spreadsheet: its figures, and every answer. They are made where the names are. */
import type { ClassBackup, Figures, Roster, RosterPupil, Round, SavedAnswer, Score } from "../../../host/types";
import { t } from "../../../lib/texts";
import { nameOf } from "../../../lib/nicknames";
import { asText, type Cell } from "./csv";
import { hasFinished, headlineOf, improvedAmong, lessonsOf, trendOf, type Comparison } from "./progress";
import { activityName, workTitle } from "../words";
import { orientationsMet, orientationWords, type Names } from "./words";

/** A row is about some pupils: one, or all. */
type Column = [head: string, cell: (figures: Figures, pupils: RosterPupil[]) => Cell | undefined];

/** The local date and time, in the one form that spreadsheets read alike in every language. */
function stamp(at: number | null | undefined): [date: string, time: string] {
  if (!at) return ["", ""];
  const local = new Date(1000 * (at - 60 * new Date(1000 * at).getTimezoneOffset())).toISOString();
  return [local.slice(0, 10), local.slice(11, 19)];
}

function whoHeads(): Cell[] {
  return [t("report.csv.animal"), t("report.csv.name")];
}

function who(pupil: RosterPupil, names: Names): Cell[] {
  return [nameOf(pupil), asText(names[pupil.number] ?? "")];
}

/** A score is two columns: in one, `3/4` would become a date. */
function scoreColumns(about: string, scoreOf: (figures: Figures) => Score | null | undefined): Column[] {
  return [
    [`${about}: ${t("report.csv.right")}`, (figures) => scoreOf(figures)?.right],
    [`${about}: ${t("report.tasks")}`, (figures) => scoreOf(figures)?.tasks],
  ];
}

function changeColumns(
  about: string,
  changeOf: (figures: Figures) => Omit<Comparison, "source"> | null | undefined,
  hasLevel: (figures: Figures) => boolean,
): Column[] {
  return (["then", "now"] as const).flatMap((when): Column[] => {
    const head = [about, t(`report.${when}`)].filter(Boolean).join(" – ");
    const round = (figures: Figures): Round | null | undefined => changeOf(figures)?.[when];
    return [
      ...scoreColumns(head, round),
      [`${head}: ${t("report.csv.level")}`, (figures) => (hasLevel(figures) ? round(figures)?.level : undefined)],
      [`${head}: ${t("report.csv.date")}`, (figures) => stamp(round(figures)?.at)[0]],
    ];
  });
}

/** Sorted by name, so that the order does not change with the counts. */
function mistakeColumns(all: Figures, part: "tally" | "pairs", prefix = ""): Column[] {
  return Object.keys(all[part].mistakes)
    .sort()
    .map((mistake) => [prefix + t(`learn.mistake.${mistake}`), (figures) => figures[part].mistakes[mistake] ?? 0]);
}

function columnsOf(roster: Roster): Column[] {
  const all = roster.figures;
  const lessons = lessonsOf(all).map(({ lesson }) => lesson);
  const pairs = `${activityName("pairs")}: `;
  const worded = (topic: string, name: string | null | undefined) => (name ? t(`${topic}.${name}`) : "");
  const trend = (headline: Comparison | undefined) => headline && trendOf(headline);
  return [
    [t("report.csv.compared"), (figures) => worded("report.source", headlineOf(figures)?.source)],
    ...changeColumns("", headlineOf, (figures) => headlineOf(figures)?.source === "lessons"),
    [t("report.csv.change"), (figures) => worded("report.trend", trend(headlineOf(figures)))],
    [t("report.improved"), (_, pupils) => (improvedAmong(pupils).whole ? improvedAmong(pupils).part : "")],
    [t("report.practise"), ({ practise }) => practise.lessons.map(activityName).join(" / ")],
    [
      `${t("report.practise")}: ${t("report.csv.mistake")}`,
      ({ practise }) => worded("learn.mistake", practise.mistake),
    ],
    ...roster.assignments.map((_, index): Column => [
      `${workTitle(roster.assignments[index], index + 1)}: ${t("report.finished")}`,
      (_, pupils) => pupils.filter((pupil) => hasFinished(roster, pupil, index + 1)).length,
    ]),
    ...changeColumns(
      activityName("check"),
      ({ check }) => check,
      () => false,
    ),
    ...lessons.flatMap((lesson) =>
      changeColumns(
        activityName(lesson),
        (figures) => figures.lessons[lesson],
        () => true,
      ),
    ),
    ...scoreColumns(t("report.all-lessons"), ({ tally }) => tally.score),
    ...lessons.flatMap((lesson) => scoreColumns(activityName(lesson), ({ tally }) => tally.lessons[lesson])),
    ...mistakeColumns(all, "tally"),
    [pairs + t("report.placed"), (figures) => figures.pairs.placed],
    [pairs + t("report.missed"), (figures) => figures.pairs.missed],
    ...mistakeColumns(all, "pairs", pairs),
    ...orientationsMet(all.tally).flatMap((met) =>
      scoreColumns(orientationWords(met), ({ tally }) => tally.orientations[met]),
    ),
  ];
}

/** A row for each pupil, and one for the class. A column that would be empty is left out. */
export function figuresTable(roster: Roster, names: Names): Cell[][] {
  const { figures, pupils } = roster;
  const columns = columnsOf(roster).filter(([, cell]) =>
    pupils.some((pupil) => (cell(pupil.figures, [pupil]) ?? "") !== ""),
  );
  const cells = (of: Figures, among: RosterPupil[]) => columns.map(([, cell]) => cell(of, among) ?? "");
  return [
    [...whoHeads(), ...columns.map(([head]) => head)],
    ...pupils.map((pupil) => [...who(pupil, names), ...cells(pupil.figures, [pupil])]),
    [t("report.whole"), "", ...cells(figures, pupils)],
  ];
}

/** The answers of the pupils who are in the class, each pupil's from the oldest on. */
export function answersTable(roster: Roster, names: Names, backup: Pick<ClassBackup, "pupils">): Cell[][] {
  const heads = "date time assignment lesson round task try level orientation answer right mistake".split(" ");
  const rows = roster.pupils.flatMap((pupil) => {
    const answers = backup.pupils.find(({ number }) => number === pupil.number)?.answers ?? [];
    const goes: Record<string, number[]> = {};
    function round({ lesson, go }: SavedAnswer): number {
      const known = (goes[lesson] ??= []);
      return known.indexOf(go) + 1 || known.push(go);
    }
    return [...answers]
      .sort((one, other) => (one.at ?? 0) - (other.at ?? 0))
      .map((answer) => [
        ...who(pupil, names),
        ...stamp(answer.at),
        workTitle(roster.assignments[answer.assignment - 1], answer.assignment),
        activityName(answer.lesson),
        round(answer),
        answer.number + 1,
        answer.try + 1,
        answer.lesson === "pairs" ? "" : answer.level,
        orientationWords(answer.orientation ?? ""),
        asText(answer.answer),
        Number(!answer.mistake),
        answer.mistake ? t(`learn.mistake.${answer.mistake}`) : "",
      ]);
  });
  return [[...whoHeads(), ...heads.map((head) => t(`report.csv.${head}`))], ...rows];
}
