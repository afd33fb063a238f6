/** Saves files through the browser's downloads, and reads those that come back. */

// The name is part of the format, so a reader of saved games names the file when it refuses it.
export const BACKUP_NAME = "Teeter backup";
export const CLASS_FILE_NAME = "Teeter class";
export const MOST_MEGABYTES = 100;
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

/** Throws a TypeError if the bytes are not text. */
export function decode(bytes: Uint8Array): string {
  // With `stream`, a file that is cut inside a character is reported as cut.
  return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream: true }).trim();
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
