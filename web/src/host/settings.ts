/** What this copy of the page comes with. `teeter site` and `teeter serve` write it into `index.html`. */
export interface Settings {
  /** Whether a Teeter server stands behind the page. */
  server: boolean;
  /** The address of Teeter's Python, which the device runs. */
  python?: string;
  /** The name of this release, which its service worker has too. */
  release?: string;
  /** The address of the puzzle book. */
  book?: string;
  /** The address of each ready file to print, by its name. */
  prints?: Record<string, string>;
}

export function settingsIn(page: Document | undefined): Settings {
  const written = page?.querySelector<HTMLMetaElement>('meta[name="teeter"]')?.content;
  return JSON.parse(written || '{"server":true}') as Settings;
}

export const settings = settingsIn(globalThis.document);
