import { expect, test } from "vitest";
import { MOST_MEGABYTES, readProgress } from "./progressFile";

const ATTEMPT = { lesson: "words", run: 0, number: 0, try: 0, level: 1, seed: 5, answer: "NE", mistake: null };
const WHOLE = { format: 1, attempts: [{ ...ATTEMPT, orientation: "NE" }] };
const TEXT = JSON.stringify(WHOLE, null, 2);

test("a file is read however an editor saved it", async () => {
  const wide = (text: string) => Buffer.from(text, "utf16le");
  const marked = `\ufeff${TEXT}`;
  for (const saved of [
    marked,
    `\r\n${TEXT.replaceAll("\n", "\r\n")}`,
    wide(TEXT),
    wide(marked),
    wide(marked).swap16(),
  ]) {
    expect(await readProgress(new Blob([saved]))).toEqual(WHOLE.attempts);
  }
});

test.each([
  [" \n", { reason: "empty" }],
  [TEXT.slice(0, -9), { reason: "cut" }],
  ["%PDF-1.7", { reason: "other" }],
  ["null", { reason: "other" }],
  ['{"game": "angles", "moves": []}', { reason: "other" }],
  ['{"format": "Teeter backup 1"}', { reason: "backup" }],
  ['{"format": 2, "attempts": []}', { reason: "newer" }],
  [JSON.stringify({ format: 1, attempts: [ATTEMPT, { ...ATTEMPT, level: 9 }] }), { reason: "damaged", number: 2 }],
  [" ".repeat(MOST_MEGABYTES * 2 ** 20 + 1), { reason: "too-large" }],
])("bad file %# is refused with its cause", async (text, refusal) => {
  await expect(readProgress(new Blob([text]))).rejects.toMatchObject(refusal);
});
