import { expect, it } from "vitest";
import type { PupilView, Tally } from "../../host/types";
import { loadTopic, setLanguage, type Language } from "../../lib/texts";
import { asText, csv } from "./csv";

const score = { tasks: 3, right: 2 };
const tally: Tally = { score, lessons: { words: score }, orientations: { ES: score }, mistakes: { swapped: 1 } };
const pupil: PupilView = {
  number: 6,
  animal: "bee",
  emoji: "🐝",
  active_at: 0,
  lesson: "words",
  done: 3,
  finished: ["words"],
  stuck: false,
  tally,
};

it.each<[Language, string]>([
  ["en", 'Bee 6,"Zoë ""Z""; K",1,3,2,66.7,1,3,2,3,2'],
  ["pl", 'Pszczoła 6;"Zoë ""Z""; K";1;3;2;66,7;1;3;2;3;2'],
  ["pt", 'Abelha 6;"Zoë ""Z""; K";1;3;2;66,7;1;3;2;3;2'],
])("writes a row as a spreadsheet in %s expects it", async (language, row) => {
  await loadTopic("learn", "classes");
  await setLanguage(language);
  const text = csv({ pupils: [pupil], total: tally }, ["words"], { 6: 'Zoë "Z"; K' });
  expect(text.codePointAt(0)).toBe(0xfeff);
  expect(text.split("\r\n").slice(1)).toEqual([row, expect.any(String), ""]);
  expect(text).not.toMatch(/class\.|learn\.|angles\./);
});

it.each(["=1+1", "+48 1", "-2", "@SUM(A1)", "＝1", "3/4", "1-2", "12.05", "007", "Jan 2", "mar-3", "TRUE", "Prawda"])(
  "keeps %s from becoming a formula, a date or a value",
  (label) => expect(asText(`\t ${label}`)).toBe(`'${label}`),
);

it("lets no separator or line break inside a label start a formula", () => {
  expect(asText("a;=1, +2\r\n=3")).toBe("a;'=1, '+2 =3");
});

it.each(["Łucja", "João P.", "Ania 3b", "Anne-Marie", ""])("leaves %j alone", (label) => {
  expect(asText(label)).toBe(label);
});
