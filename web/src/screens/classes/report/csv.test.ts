import { expect, it } from "vitest";
import { setLanguage, type Language } from "../../../lib/texts";
import { asText, csv } from "./csv";

it.each<[Language, string]>([
  ["en", '"Zoë ""Z""; K",3,1.5'],
  ["pl", '"Zoë ""Z""; K";3;"1,5"'],
  ["pt", '"Zoë ""Z""; K";3;"1,5"'],
])("writes a row as a spreadsheet in %s expects it", async (language, row) => {
  await setLanguage(language);
  expect(csv([['Zoë "Z"; K', 3, 1.5]])).toBe(`\ufeff${row}\r\n`);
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
