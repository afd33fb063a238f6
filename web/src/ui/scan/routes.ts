/** Finds the page's addresses in a text, even after a mail program has wrapped or quoted them. */

const LINE_BREAK = /[ \t]*\r?\n[ \t>]*/;
const START = /#(?:[ \t]*\r?\n[ \t>]*)?\//;
/** What begins a line of the message, and not the rest of a link: a word, or the rule over a signature. */
const PROSE = /^(?:[A-Z]?[a-z]+(?:-[A-Z]?[a-z]+)?(?![\w/-])|[A-Z][ '’]|[\w/-]*[^\P{L}\w]|[-_]+$)/u;

/** The route at the start of `text`. It goes on in the next line for as long as it fills its lines. */
function routeAt(text: string): string {
  let [route, width] = ["", 0];
  for (const [index, line] of text.split(LINE_BREAK).entries()) {
    if (index > 0 && (!line || PROSE.test(line))) break;
    const piece = /^[\w/-]*/.exec(line)?.[0] ?? "";
    route += piece;
    if (piece !== line || piece.length < width) break;
    if (index > 0) width = piece.length;
  }
  return route;
}

/** What follows each `#/`. A text without one, such as a card's code, is given back trimmed. */
export function routesIn(text: string): string[] {
  // Some programs put invisible breaks into a long link, and some wrap it in a link of their own.
  const plain = text
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/%23/g, "#")
    .replace(/%2F/gi, "/");
  const routes = plain.split(START).slice(1).map(routeAt);
  return [...new Set(routes.length ? routes : [text.trim()])].filter(Boolean);
}
