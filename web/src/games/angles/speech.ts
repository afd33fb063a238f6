/** Reads cards aloud, where the browser has a voice for the page's language. */
import { computed, effect, signal } from "@preact/signals";
import { onGesture } from "../../lib/gestures";
import { muted } from "../../lib/prefs";
import { storedFlag } from "../../lib/storage";
import { languageTag } from "../../lib/texts";
import { least } from "./places";

const synthesis = globalThis.speechSynthesis as SpeechSynthesis | undefined;
// Browsers find their voices some time after the page has loaded.
const voices = signal(synthesis?.getVoices() ?? []);
synthesis?.addEventListener?.("voiceschanged", () => (voices.value = synthesis.getVoices()));

export const readAloud = storedFlag("angles.aloud", false);

/** Apple's joke and robot voices, as their addresses name them. Their shown names are translated. */
const NOVELTY =
  /\b(eloquence|Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good ?News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Princess|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/i;

type Voice = Pick<SpeechSynthesisVoice, "lang" | "localService" | "voiceURI">;

/** A plain voice of the right language: of the right country if there is one, and one that works offline. */
export function bestVoice<V extends Voice>(all: V[], tag: string): V | undefined {
  const tagOf = (each: V): string => each.lang.toLowerCase().replace("_", "-");
  const speakers = all.filter(
    (each) => tagOf(each).split("-")[0] === tag.split("-")[0] && !NOVELTY.test(each.voiceURI),
  );
  return least(speakers, (each) => (tagOf(each) === tag.toLowerCase() ? 0 : 2) + (each.localService ? 0 : 1));
}

export const voice = computed(() => bestVoice(voices.value, languageTag()));

effect(() => {
  if (muted.value || !readAloud.value) synthesis?.cancel();
});

// iOS speaks by itself only after it has once spoken inside a tap, so a tap says nothing until that has worked.
let allowed = false;
onGesture(() => {
  if (allowed || !readAloud.peek() || muted.peek() || !voice.peek()) return;
  synthesis?.speak(Object.assign(new SpeechSynthesisUtterance(""), { onend: () => (allowed = true) }));
});

/** Speaks if the player has asked to have everything read aloud. */
export function speak(text: string): void {
  if (readAloud.peek()) say(text);
}

export function say(text: string): void {
  const speaker = voice.peek();
  if (!speaker || muted.peek()) return;
  synthesis?.cancel();
  synthesis?.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: speaker, lang: speaker.lang }));
}
