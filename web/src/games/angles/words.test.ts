import { beforeEach, expect, it } from "vitest";
import type { AnglesView, PassedTurn } from "../../host/types";
import { setLanguage } from "../../lib/texts";
import { blockCubes, colourOf, facets } from "./drawing";
import { CARDS } from "./geometry";
import { passNotice } from "./notices";
import { bestVoice } from "./speech";
import { cardWords } from "./words";

beforeEach(() => setLanguage("en"));

it("words a card from the corner or as a path", async () => {
  expect(cardWords("ES", "corner")).toBe("three east, two south");
  expect(cardWords("ES", "path")).toBe("three west, two south");
  await setLanguage("pl");
  expect(cardWords("ES", "corner")).toBe("trzy wschód, dwa południe");
});

it("gives every card a picture and a colour of its own", () => {
  const pictures = CARDS.map((card) => JSON.stringify(facets(blockCubes(card, undefined, "white"))));
  expect(new Set(pictures).size).toBe(24);
  expect(new Set(CARDS.map(colourOf)).size).toBe(24);
});

it("tells a pile's many turns in one sentence for each seat", () => {
  const passes: PassedTurn[] = [
    { seat: 0, why: "to-bottom", card: "ND" },
    { seat: 1, why: "out", card: null },
    { seat: 0, why: "to-bottom", card: "ED" },
  ];
  const view = { board: { passes }, options: { reading: "corner" } } as AnglesView;
  expect(passNotice(view, (seat) => (seat ? "Bo" : "Ana"))?.title).toBe("Ana: 2 cards go to the bottom. Bo is out.");
});

it("reads aloud only in a voice of the page's language", () => {
  const voices = ["en-US", "pt-PT", "pt_BR"].map((lang) => ({ lang, localService: true, voiceURI: lang }));
  expect(bestVoice(voices, "pt-BR")?.lang).toBe("pt_BR");
  expect(bestVoice(voices, "en")?.lang).toBe("en-US");
  expect(bestVoice(voices, "pl")).toBeUndefined();
});

it("never reads aloud in a novelty voice", () => {
  const voice = (voiceURI: string, lang = "en-US") => ({ voiceURI, lang, localService: true });
  const jokes = ["com.apple.speech.synthesis.voice.Albert", "com.apple.eloquence.en-US.Eddy", "Bad News"];
  const plain = voice("com.apple.voice.compact.en-GB.Daniel", "en-GB");
  expect(bestVoice([...jokes.map((joke) => voice(joke)), plain], "en-US")).toBe(plain);
  expect(bestVoice([voice("com.apple.eloquence.pt-BR.Grandma", "pt-BR")], "pt-BR")).toBeUndefined();
});
