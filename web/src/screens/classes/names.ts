/** Finds pupils' names in text that was pasted from a spreadsheet, a register or a message. */

export const LONGEST_NAME = 80;

export interface FoundNames {
  names: string[];
  /** The lines that were taken for titles, headings or totals. */
  skipped: string[];
  /** Whether a line's cells were read as one pupil. Null if no line has several. */
  onePerLine: boolean | null;
}

// These three are matched against `plain` text.
const FIRST_NAME = /^((first|given|christian|preferred) ?names?|forenames?|imie|imiona|primeiro nome)$/;
const SURNAME = /^((last|family) ?names?|surnames?|nazwisko|sobrenome|ultimo nome)$/;
const WHOLE_NAME = new RegExp(
  "^((full |pupil s |pupils? |student s |students? |child s )?names?|pupils?|students?|child(ren)?|name and surname" +
    "|(imie i nazwisko|nazwisko i imie|nazwisko i imiona)( ucznia)?|uczen|uczniowie|dziecko" +
    "|nomes?( completo| e sobrenome| d[oa]s?( a)? (alun[oa]s?|estudantes?)( a)?)?|alun[oa]s?( a)?|estudantes?)$",
);
const TITLE = new RegExp(
  "^(class|year|grade|group|room|list|register|roster|school|teacher|total|klasa|grupa|lista|szkola|rok|wychowawca" +
    "|wychowawczyni|razem|turma|escola|serie|ano|professora?|chamada)( |$)| (class|school|list|register)( |$)",
);
const NUMBERING = /^(?:[#(]?\d+\s*[.)º°:–-]*|[-–•*·▪])\s*/;

function plain(text: string): string {
  const letters = text.toLowerCase().replaceAll("ł", "l").normalize("NFD").replace(/\p{M}/gu, "");
  return letters.replace(/\P{L}+/gu, " ").trim();
}

/** A separator inside double quotes separates nothing. */
function cellsOf(line: string, separator: string): string[] {
  return line
    .split(new RegExp(`[${separator}](?=(?:[^"]*"[^"]*")*[^"]*$)`))
    .map((cell) => cell.replace(/^\s*"(.*)"\s*$/, "$1").replaceAll('""', '"'))
    .map((cell) => cell.replace(/\s+/g, " ").trim());
}

/** Empty for a cell that holds a number, a date, a class such as "3B" or an email address. */
function nameIn(cell: string): string {
  const name = cell.replace(NUMBERING, "").replace(/[\s,;]+(\d+[./-]\d+[./-]\d+)?$/, "");
  return /\p{L}/u.test(name) && !/@|^\d+\s?\p{L}$/u.test(cell) ? name : "";
}

/** The columns that a heading says hold names, with the surname last. */
function namedColumns(cells: string[]): number[] {
  const [first, whole, surname] = [FIRST_NAME, WHOLE_NAME, SURNAME].map((heading) =>
    cells.findIndex((cell) => heading.test(plain(cell))),
  ) as [number, number, number];
  const columns = first >= 0 && (surname >= 0 || whole < 0) ? [first, surname] : [whole, surname];
  return columns.filter((column) => column >= 0);
}

/** With no heading, a column holds no names if it is the same all the way down, or gives only the pupils' sex. */
function likelyColumns(rows: string[][]): number[] {
  const width = Math.max(0, ...rows.map((cells) => cells.length));
  const all = Array.from({ length: width }, (_, column) => column);
  const likely = all.filter((column) => {
    const cells = rows.map((row) => row[column] ?? "");
    return rows.length < 4 || !(new Set(cells).size === 1 || cells.every((cell) => /^[MFK]$/i.test(cell)));
  });
  return likely.length ? likely : all;
}

/** `onePerLine` overrules the guess at whether a line such as "Ana, Rosa" is one pupil or two. */
export function findNames(text: string, onePerLine?: boolean): FoundNames {
  const lines = text
    .normalize("NFC")
    .replace(/[\u200b\u200e\u200f\ufeff]/g, "")
    .split(/[\n\r\u2028]/)
    .filter((line) => /[\p{L}\d]/u.test(line));
  const count = (separator: string): number => lines.filter((line) => line.includes(separator)).length;
  const separator = ["\t", ";", "|"].find((each) => count(each) > 0 && 2 * count(each) >= count(",")) ?? ",";
  const rows = lines.map((line) => ({ line: line.replace(/\s+/g, " ").trim(), cells: cellsOf(line, separator) }));

  const heading = rows.findIndex(({ cells }) => namedColumns(cells).length > 0);
  const numbered = rows.map(({ line }) => NUMBERING.test(line));
  const isNumbered = 2 * numbered.filter(Boolean).length > rows.length;
  const start = Math.max(heading + 1, isNumbered ? numbered.indexOf(true) : 0);
  const body = rows.filter(({ line, cells }, index) => {
    const opening = cells.find(Boolean) ?? "";
    const isTitle = /:$|^\d+\s?[º°ª]\s*(ano|s[ée]rie)/i.test(line) || (TITLE.test(plain(opening)) && !numbered[index]);
    // A title may have the names after its colon, and a first column may give each pupil's class.
    const hasNames = /:.*\p{L}.*[,;]/u.test(line) || rows.filter((row) => row.cells[0] === opening).length > 2;
    return index >= start && !namedColumns(cells).length && (!isTitle || hasNames);
  });

  const named = namedColumns(rows[heading]?.cells ?? []);
  const hasColumns = (rows[heading]?.cells.length ?? 0) > 1;
  const columns = hasColumns ? named : likelyColumns(body.map(({ cells }) => cells));
  const found = body.map(({ cells }) =>
    columns.map((column) => nameIn((cells[column] ?? "").replace(/^[^:]*\p{L}[^:]*:\s*/u, ""))).filter(Boolean),
  );
  const widths = found.map((parts) => parts.length).filter(Boolean);
  const isTable = hasColumns || (widths.length > 1 && (separator === "\t" || isNumbered || Math.max(...widths) <= 2));
  const joined = onePerLine ?? isTable;
  const byRow = found.map((parts) =>
    (joined ? [parts.join(" ")] : parts).filter((name) => name && name.length <= LONGEST_NAME),
  );
  const used = new Set(body.filter((_, index) => byRow[index]?.length));
  return {
    names: byRow.flat(),
    skipped: rows.filter((row) => !used.has(row)).map(({ line }) => line),
    onePerLine: widths.some((width) => width > 1) ? joined : null,
  };
}

/** Numbers the second and later pupils of one name: "Ana", "Ana (2)". `taken` are the names already in the class. */
export function toldApart(names: string[], taken: string[] = []): string[] {
  const seen = new Set(taken.map((name) => name.toLowerCase()));
  return names.map((name) => {
    let own = name;
    for (let count = 2; seen.has(own.toLowerCase()); count++) own = `${name} (${count})`;
    seen.add(own.toLowerCase());
    return own;
  });
}
