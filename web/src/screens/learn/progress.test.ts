import { expect, test } from "vitest";
import { DEFAULT_SWITCHES, type Attempt } from "./lessons";
import { stepOf } from "./progress";

const TWO = { ...DEFAULT_SWITCHES, tasks: 2 };

/** A learner who gives so many wrong answers to each task before the right one. */
function learn(wrongs: number[], tasks = 40): Attempt[] {
  const attempts: Attempt[] = [];
  for (const wrong of wrongs) {
    for (let given = 0; given <= wrong; given++) {
      const { run, number, level, seed, tried } = stepOf(attempts, "words", { ...DEFAULT_SWITCHES, tasks }, 7);
      const mistake = given < wrong ? "axis" : null;
      const answer = { answer: "NE", mistake, orientation: "NE" };
      attempts.push({ lesson: "words", run, number, try: tried.length, level, seed, ...answer });
    }
  }
  return attempts;
}

const levels = (wrongs: number[]): number[] => learn(wrongs).flatMap(({ level, mistake }) => (mistake ? [] : level));

test("tasks get harder after two clean answers, up to the third level", () => {
  expect(levels([0, 0, 0, 0, 0, 0, 0])).toEqual([1, 1, 2, 2, 3, 3, 3]);
});

test("one slip keeps the level; two running, or a hint, lower it", () => {
  expect(levels([0, 0, 1, 0, 0, 1, 1, 2, 3, 0])).toEqual([1, 1, 2, 2, 2, 3, 3, 2, 1, 1]);
});

test("a begun task is taken up again, and a finished run leads to a new one", () => {
  const attempts = learn([0, 2], 2);
  const begun = stepOf(attempts.slice(0, -1), "words", TWO, 999);
  expect(begun).toMatchObject({ run: 0, number: 1, seed: attempts[1]?.seed, tried: attempts.slice(1, 3) });
  expect(stepOf(attempts, "words", TWO, 7)).toMatchObject({ run: 1, number: 0, tried: [], after: attempts[3] });
  expect(stepOf(attempts, "compass", TWO, 7)).toMatchObject({ run: 0, number: 0, level: 1 });
});
