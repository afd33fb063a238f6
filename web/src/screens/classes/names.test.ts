import { expect, test } from "vitest";
import { findNames, toldApart } from "./names";

const THREE = ["Ana Silva", "Łucja Żak", "Sean O'Neil-Ray"];

test.each([
  ["one a line", "Ana Silva\nŁucja Żak\nSean O'Neil-Ray"],
  ["blank lines and odd spaces", "\ufeff\r\n Ana\u00a0 Silva \r\n\r\nŁucja Z\u0307ak\rSean O'Neil-Ray\u200b\n\n"],
  ["numbered", "1. Ana Silva\n2) Łucja Żak\n03 - Sean O'Neil-Ray"],
  ["bullets", "• Ana Silva\n- Łucja Żak\n* Sean O'Neil-Ray"],
  ["a title and a total", "Klasa 3B, 2026/27\nAna Silva\nŁucja Żak\nSean O'Neil-Ray\nTotal: 3"],
  ["any title over a numbered list", "The Robins\n1 Ana Silva\n2 Łucja Żak\n3 Sean O'Neil-Ray"],
  ["a school year as the title", "3º ano B\nAna Silva\nŁucja Żak\nSean O'Neil-Ray"],
  ["one heading", "Nome do aluno\nAna Silva\nŁucja Żak\nSean O'Neil-Ray"],
  ["commas in one line", "Ana Silva, Łucja Żak, Sean O'Neil-Ray"],
  ["a title in the same line", "Class 3B: Ana Silva, Łucja Żak, Sean O'Neil-Ray"],
  ["semicolons in one line", "Ana Silva; Łucja Żak; Sean O'Neil-Ray;"],
  ["a row of a spreadsheet", "Ana Silva\tŁucja Żak\tSean O'Neil-Ray\n"],
  ["a comma after each line", "Ana Silva,\nŁucja Żak,\nSean O'Neil-Ray"],
  ["two columns", "Ana\tSilva\nŁucja\tŻak\nSean\tO'Neil-Ray"],
  ["numbers, dates and addresses", "1\tAna\tSilva\t1.02.2019\n2\tŁucja\tŻak\tl@z.pl\n3\tSean\tO'Neil-Ray\t3B"],
  [
    "the surname first, by the heading",
    "SP 12;;\n;;\nLp.;Nazwisko;Imię;Rodzic\n1;Silva;Ana;Rui\n2;Żak;Łucja;Ewa\n3;O'Neil-Ray;Sean;Pat",
  ],
  ["quotes", '"Name","Notes"\n"Ana Silva","reads, writes"\n"Łucja Żak",""\n"Sean O\'Neil-Ray",x'],
])("names are found with %s", (_, text) => {
  expect(findNames(text).names).toEqual(THREE);
});

test("columns that name the class or the sex are left out", () => {
  const rows = ["Ana\tF", "Bo\tM", "Cy\tM", "Di\tF"].map((row) => `Class Oak\t${row}`);
  expect(findNames(rows.join("\n")).names).toEqual(["Ana", "Bo", "Cy", "Di"]);
});

test("a guess is reported, and can be overruled", () => {
  expect(findNames("Ana, Rosa\nBo, Cy")).toMatchObject({ names: ["Ana Rosa", "Bo Cy"], onePerLine: true });
  expect(findNames("Ana, Rosa\nBo, Cy", false).names).toEqual(["Ana", "Rosa", "Bo", "Cy"]);
  expect(findNames("Ana, Rosa, Bo\nCy, Di").names).toHaveLength(5);
  expect(findNames("李明\nAl").onePerLine).toBeNull();
});

test("no line is dropped without a word", () => {
  const long = "x".repeat(81);
  expect(findNames(`Year 2\nName\nAna\n12\n${long}`)).toMatchObject({
    names: ["Ana"],
    skipped: ["Year 2", "Name", "12", long],
  });
  expect(findNames(" \n").names).toEqual([]);
});

test("namesakes are told apart, also from the pupils who are there already", () => {
  expect(toldApart(["Ana", "ana", "Bo", "Ana"], ["Bo"])).toEqual(["Ana", "ana (2)", "Bo (2)", "Ana (3)"]);
});
