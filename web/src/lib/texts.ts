/** The page's words, from the catalogues that the Python side shares. */
import { batch, computed, signal } from "@preact/signals";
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

const chosen = stored(
  "language",
  v.picklist(Object.keys(LANGUAGES) as Language[]),
  preferred(globalThis.navigator?.languages ?? []),
);

/** What a screen has asked for in place of the chosen language, and that language once its words have loaded. */
let loan: { language: Language; onChoice: (choice: Language) => void } | undefined;
const lent = signal<Language | undefined>(undefined);

/** The language on the screen. */
export const language = computed(() => lent.value ?? chosen.value);

export function languageTag(): string {
  return LANGUAGES[language.value].tag;
}

export type Topic =
  "coach" | "learn" | "classes" | "pupil" | "pairs" | "scan" | "report" | "unit" | "puzzles" | "print";

/** Adds catalogues that the first screen does without. */
export async function loadTopic(...wanted: Topic[]): Promise<void> {
  for (const topic of wanted) topics.add(topic);
  await show();
}

async function wordsOf(wanted: Language): Promise<Catalogue> {
  const own = Object.entries(files).filter(([path]) =>
    [...topics].some((topic) => path.endsWith(`/${wanted}/${topic}.json`)),
  );
  return Object.assign({}, ...(await Promise.all(own.map(([, load]) => load())))) as Catalogue;
}

async function show(): Promise<void> {
  const wanted = (): Language => loan?.language ?? chosen.peek();
  const [asked, size] = [wanted(), topics.size];
  const words = await wordsOf(asked);
  if (asked !== wanted() || size !== topics.size) return show();
  batch(() => {
    lent.value = loan?.language;
    catalogue.value = words;
  });
}

export async function setLanguage(choice: Language): Promise<void> {
  // A language whose words cannot be fetched is not stored.
  await wordsOf(choice);
  if (loan) {
    loan.language = choice;
    loan.onChoice(choice);
  } else chosen.value = choice;
  await show();
}

/** Shows a language until the returned function is called. Meanwhile a choice goes to `onChoice`, and is not stored. */
export function borrowLanguage(borrowed: Language, onChoice: (choice: Language) => void): () => void {
  loan = { language: borrowed, onChoice };
  show().catch(console.warn);
  return () => {
    loan = undefined;
    show().catch(console.warn);
  };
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
