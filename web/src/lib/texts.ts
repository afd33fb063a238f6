/** The page's words, from the catalogues that the Python side shares. */
import { signal } from "@preact/signals";
import * as v from "valibot";
import { stored } from "./storage";

export const LANGUAGES = {
  en: { name: "English", tag: "en" },
  pl: { name: "Polski", tag: "pl" },
  pt: { name: "Português", tag: "pt-BR" },
} as const;
export type Language = keyof typeof LANGUAGES;

type Catalogue = Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;
type Params = Record<string, string | number>;

const files = import.meta.glob<Catalogue>(
  "../../../src/teeter/texts/*/{page,people,offline,backup,stacko,angles,coach,learn,classes,pupil,pairs,scan,report,unit,puzzles,print}.json",
  {
    import: "default",
  },
);
const topics = new Set(["page", "people", "offline", "backup", "stacko", "angles"]);
const catalogue = signal<Catalogue>({});

/** The first of the browser's languages that we speak, or English. */
export function preferred(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

export const language = stored(
  "language",
  v.picklist(Object.keys(LANGUAGES) as Language[]),
  preferred(globalThis.navigator?.languages ?? []),
);

export function languageTag(): string {
  return LANGUAGES[language.value].tag;
}

export type Topic = "coach" | "learn" | "classes" | "pupil" | "pairs" | "scan" | "report" | "unit" | "puzzles" | "print";

/** Adds catalogues that the first screen does without. */
export async function loadTopic(...wanted: Topic[]): Promise<void> {
  for (const topic of wanted) topics.add(topic);
  await setLanguage(language.peek());
}

export async function setLanguage(choice: Language): Promise<void> {
  const own = Object.entries(files).filter(([path]) =>
    [...topics].some((topic) => path.endsWith(`/${choice}/${topic}.json`)),
  );
  const parts = await Promise.all(own.map(([, load]) => load()));
  language.value = choice;
  catalogue.value = Object.assign({}, ...parts) as Catalogue;
}

export function hasText(key: string): boolean {
  return Object.hasOwn(catalogue.value, key);
}

/** Zero takes the form `zero` where a text has one, and otherwise the plural, which the Portuguese rule would not give. */
function formFor(count: number, forms: Exclude<Catalogue[string], string>): string | undefined {
  if (count === 0 && forms.zero) return forms.zero;
  const rule = new Intl.PluralRules(languageTag()).select(count);
  return forms[count === 0 && rule === "one" ? "other" : rule] ?? forms.other;
}

/** The text for `key`. A `count` parameter picks the plural form. */
export function t(key: string, params: Params = {}): string {
  const entry = catalogue.value[key] ?? key;
  const template = typeof entry === "string" ? entry : (formFor(Number(params.count), entry) ?? key);
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(params[name] ?? whole));
}

/** "a, b and c" in the page's language. */
export function listOf(items: string[]): string {
  return new Intl.ListFormat(languageTag()).format(items);
}
