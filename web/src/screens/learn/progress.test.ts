import { expect, test } from "vitest";
import { DEFAULT_SWITCHES, type Attempt } from "./lessons";
import { latestRun, placed, runsOf, stepOf, uniteAttempts, withSwitches } from "./progress";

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

const places = (attempts: Attempt[]): string[] => attempts.map((each) => `${each.run}/${each.number}/${each.try}`);
const stars = (all: Attempt[], tasks: number): boolean[] => runsOf(all, "words", tasks).map((run) => run.finished);

test("a task that was answered twice counts once, and one that was left out is asked", () => {
  const all = withSwitches(learn([0, 0, 0]), { ...TWO, tasks: 4 });
  const gapped = [0, 0, 0, 2].flatMap((number) => all[number] ?? []);
  expect(latestRun(gapped, "words", 4)).toMatchObject({ done: [all[0], all[2]], finished: false });
  expect(stepOf(gapped, "words", TWO, 7).number).toBe(1);
});

test("a late answer takes the next try: a mistake always counts, and a task ends once", () => {
  const [wrong, right] = learn([1]) as [Attempt, Attempt];
  expect(placed([wrong], { ...right, try: 0 })).toEqual(right);
  expect(placed([wrong, right], wrong)?.try).toBe(2);
  expect(placed([wrong, right], right)).toBeUndefined();
});

test("a run keeps its switches and its star whatever the options become", () => {
  const all = withSwitches(learn([0, 0, 1], 2).slice(0, -1), TWO);
  for (const tasks of [1, 40]) {
    expect(stars(all, tasks)).toEqual([true, false]);
    expect(stepOf(all, "words", { ...TWO, flat: true, tasks }, 7).switches).toEqual(TWO);
  }
});

test("the stars of an older Teeter stay, also those for a later run or for a task counted twice", () => {
  expect(stars(withSwitches(learn([0, 0, 0], 2), DEFAULT_SWITCHES), 1)).toEqual([true, false]);
  expect(stars(withSwitches([...learn([0]), ...learn([0])], TWO), 8)).toEqual([true]);
});

test("the latest run is that of the last attempt, and a new one takes the given id and level", () => {
  const begun = withSwitches(learn([0]), TWO);
  const all = [900, 30].flatMap((run) => begun.map((attempt) => ({ ...attempt, run })));
  expect(stepOf(all, "words", TWO, 7, { run: 5, level: 3 })).toMatchObject({ run: 30, number: 1 });
  expect(stepOf([], "words", TWO, 7, { run: 5, level: 3 })).toMatchObject({ run: 5, number: 0, level: 3 });
});

test("loading joins the same run, keeps another device's run apart, and counts each answer once", () => {
  const whole = withSwitches(learn([1, 0], 2), TWO);
  expect(uniteAttempts(whole.slice(0, 1), whole)).toEqual(whole);
  const other = withSwitches(learn([0]), DEFAULT_SWITCHES).map((attempt) => ({ ...attempt, seed: 99 }));
  const united = uniteAttempts(other, whole);
  expect(places(united)).toEqual(["0/0/0", "1/0/0", "1/0/1", "1/1/0"]);
  expect(stars(united, 8)).toEqual([false, true]);
  expect(uniteAttempts(united, whole)).toEqual(united);
});
