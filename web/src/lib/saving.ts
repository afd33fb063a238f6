/** Saves files through the browser's downloads, and tells the encoding of one that comes back. */

/** Long enough for a slow browser to start saving. */
const KEEP_MS = 60_000;

/** A file's name with today's date in it. */
export function dated(stem: string, ending: string): string {
  return `${stem}-${new Date().toISOString().slice(0, 10)}.${ending}`;
}

export function saveFile(download: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

export function saveJson(download: string, content: object): void {
  saveFile(download, new Blob([`${JSON.stringify(content)}\n`], { type: "application/json" }));
}

/** The encoding of a JSON file, which an editor may have saved again. */
export function encodingOf([first, second]: Uint8Array): string {
  // JSON starts with an ASCII character, so UTF-16 shows in the first two bytes even with no byte order mark.
  return first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}
