/** Writes a table so that a spreadsheet in the page's language reads each cell as what it is. */
import { language } from "../../../lib/texts";

export type Cell = string | number;

/** Without it, Excel reads the file in the system's old code page. */
const BYTE_ORDER_MARK = "\ufeff";
/** Text that a spreadsheet may read as a formula, a number, a date (`Jan 2`) or a truth value (`TRUE`). */
const NOT_PLAIN = /^\P{L}|^\p{L}+\$?[\s.,/-]*\d[\d\s.,/:-]*$|^(true|false|prawda|fałsz|verdadeiro|falso)$/iu;
/** A spreadsheet that expects the other separator starts a new cell here, whatever the quotes say. */
const FORMULA_WITHIN = /([,;][\s"]*)([=+\-@])/g;

/** A user's text, with an apostrophe wherever a spreadsheet would take it for something else. */
export function asText(label: string): string {
  const text = label
    .replace(/\p{Cc}+/gu, " ")
    .trim()
    .replace(FORMULA_WITHIN, "$1'$2");
  return NOT_PLAIN.test(text) ? `'${text}` : text;
}

/** LibreOffice splits at both commas and semicolons by default, so a decimal comma needs quotes too. */
export function csv(rows: Cell[][]): string {
  const [separator, point] = language.value === "en" ? [",", "."] : [";", ","];
  function written(cell: Cell): string {
    const text = typeof cell === "number" ? String(cell).replace(".", point) : cell;
    return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(written).join(separator)}\r\n`).join("");
}
