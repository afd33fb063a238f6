/** The screens' own words for what the plans and the guide mention, so that a renamed button is renamed there too. */
import { t } from "../../../lib/texts";
import { LESSONS } from "../../learn/lessons";
import { FIXED_TASKS } from "../words";

const KEYS = {
  ...Object.fromEntries(LESSONS.map((lesson) => [lesson, `learn.lesson.${lesson}`])),
  check: "learn.fixed.title",
  pairs: "pupil.pairs",
  flat: "learn.switch.flat",
  pictures: "learn.switch.side",
  labels: "learn.switch.compass",
  fixed: "learn.switch.camera",
  hidden: "board.side.hidden",
  plans: "unit.title",
  newClass: "class.new",
  workTab: "teach.tab.work",
  pupilsTab: "teach.tab.pupils",
  collectTab: "teach.tab.collect",
  resultsTab: "teach.tab.results",
  printCards: "teach.cards.all",
  replace: "teach.pupil.replace",
  startUnit: "teach.unit.start",
  newWork: "teach.work.new",
  give: "teach.work.give",
  show: "teach.show",
  saveFile: "teach.file.save",
  parents: "report.print.parents",
  next: "pupil.next",
  handIn: "pupil.hand-in",
  board: "board.title",
  reveal: "board.reveal",
};

/** Parameters for `t`, each in the language's quotation marks. */
export function names(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(KEYS).map(([name, key]) => [name, t("unit.quoted", { name: t(key, { tasks: FIXED_TASKS }) })]),
  );
}
