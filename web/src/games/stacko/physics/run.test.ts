import { init } from "@dimforge/rapier3d-deterministic-compat";
import { beforeAll, describe, expect, test } from "vitest";
import { seeded } from "./botPlayer";
import { clipOf, fromMillimetres, Recorder } from "./motion";
import { Run } from "./run";
import { stacked } from "./stack";
import { Timeline } from "./timeline";
import { STEP } from "./world";

beforeAll(init);

/** Six levels whose side blocks are loose and whose middle blocks are tight. */
function setup(changes = {}) {
  const levels = Array.from({ length: 6 }, (_, level) => [0, 1, 2].map((slot) => 3 * level + slot));
  const thickness = levels.flatMap(() => [0.596, 0.604, 0.596]);
  return {
    levels,
    thickness,
    poses: null,
    takeable: levels.flat().slice(0, 15),
    drawn: null,
    toppled: null,
    helped: false,
    ...changes,
  };
}

function rest(run, seconds = 30) {
  for (let step = 0; step < seconds / STEP && !run.asleep; step++) run.step();
  return run.news();
}

/** Pointer samples, 8 ms apart, of a drag that takes `ms`. */
function drag(id, along, aside, ms) {
  const pulls = Array.from({ length: ms / 8 }, (_, i) => ((i + 1) * 8) / ms).map((share) => ({
    at: 100 + share * ms,
    command: { kind: "pull", along: along * share, aside: aside * share },
  }));
  return [{ at: 100, command: { kind: "grip", id } }, ...pulls];
}

/** Delivers the inputs a frame at a time. `clock` gives the worker's time at each frame. */
function play(inputs, { fps = 60, changes = {}, clock = (ms) => ms, deliver = (ms) => ms } = {}) {
  const run = new Run(setup(changes));
  const timeline = new Timeline(run, STEP * 1000, 0);
  const waiting = [...inputs];
  for (let ms = 0; waiting.length || !timeline.idle; ms += 1000 / fps) {
    while (waiting.length && deliver(waiting[0].at) <= ms) {
      const { at, command } = waiting.shift();
      timeline.push(command, clock(at));
    }
    timeline.advance(clock(ms));
  }
  return run;
}

const kinds = (run) => run.news().map(({ kind }) => kind);

describe("the hand", { timeout: 60_000 }, () => {
  test.each([
    [6, "loose"],
    [7, "tight"],
  ])("block %i feels %s, and the tower rests again", (id, feel) => {
    const run = new Run(setup());
    run.perform({ kind: "tap", id, sense: 1 });
    expect(rest(run)).toMatchObject([{ kind: "felt", feel }, { kind: "rested" }]);
  });

  test("low in a tall fresh tower, a thin block is loose at the first tap and a bearing one is not", () => {
    const levels = Array.from({ length: 18 }, (_, level) => [0, 1, 2].map((slot) => 3 * level + slot));
    const thickness = levels.flatMap((_, level) => (level % 4 ? [0.6, 0.6, 0.6] : [0.603, 0.602, 0.597]));
    const feels = [14, 13].map((id) => {
      const run = new Run(setup({ levels, thickness }));
      run.perform({ kind: "tap", id, sense: 1 });
      return rest(run)[0].feel;
    });
    expect(feels).toEqual(["loose", expect.not.stringMatching("loose")]);
  });

  test("a block that may not be taken stops short of a third", () => {
    const run = play(drag(6, 3, 0, 1000), { changes: { takeable: [0] } });
    expect(kinds(run)).toEqual(["barred"]);
    expect(run.simulation.world.body(6).position.x).toBeGreaterThan(0.7);
    expect(run.simulation.world.body(6).position.x).toBeLessThan(1);
  });

  test("a drawn block is held when the pointer goes, and no other can be touched", () => {
    const run = play([...drag(6, 2.4, 0, 1000), { at: 1300, command: { kind: "release" } }]);
    run.perform({ kind: "grip", id: 0 });
    expect(kinds(run)).toEqual(["drawn"]);
    expect(run.simulation).toMatchObject({ phase: "pulling", id: 6 });
    expect(run.simulation.world.body(6).tilt).toBeLessThan(0.02);
  });

  test("a block stays where it was laid, and cannot be laid on thin air", () => {
    const run = play(drag(6, 3.5, 0, 1400));
    run.perform({ kind: "lay" });
    expect(run.simulation.phase).toBe("hovering");
    const { spot } = run.simulation.laying;
    run.perform({ kind: "steer", x: 0.6 - spot.x, z: 1.2 - spot.z });
    rest(run);
    run.perform({ kind: "lay" });
    const [x, , z] = fromMillimetres(rest(run).at(-1).motion.poses[6]);
    expect([x, z]).toEqual([expect.closeTo(0.6, 1), expect.closeTo(1.2, 1)]);
  });

  test("a block laid beside a crooked one does not end up inside it", () => {
    const levels = [...setup().levels.with(2, [null, 7, 8]), [null, 6, null]];
    const poses = stacked(levels, setup().thickness);
    poses[6].splice(3, 4, 0, Math.sin(0.07), 0, Math.cos(0.07));
    const run = play(drag(3, 3.5, 0, 1400), { changes: { levels, poses } });
    const { laying, world } = run.simulation;
    run.perform({ kind: "steer", x: -laying.spot.x, z: 1 - laying.spot.z });
    rest(run);
    run.perform({ kind: "lay" });
    expect(rest(run).at(-1).kind).toBe("laid");
    const [laid, crooked] = [3, 6].map((id) => world.body(id).rigid.collider(0));
    expect(laid.contactCollider(crooked, 1).distance).toBeGreaterThan(-0.02);
  });

  test("a yank topples the tower, and the clip of it ends in the same rubble", () => {
    const news = play(drag(4, 1.5, 5, 304)).news();
    const { motion } = news.at(-1);
    expect(news.map(({ kind }) => kind).slice(-2)).toEqual(["toppled", "fallen"]);
    const { frames } = clipOf(motion);
    expect(frames[0].poses[17 * 7 + 1]).toBeCloseTo(3.3, 1);
    expect(frames.at(-1).poses[17 * 7 + 1]).toBeLessThan(2);
    expect(frames.at(-2).poses[17 * 7 + 1]).toBeCloseTo(frames.at(-1).poses[17 * 7 + 1], 0);
  });

  test("a tower that was stored as falling falls on", () => {
    const { poses } = play(drag(4, 1.5, 5, 304))
      .news()
      .find(({ kind }) => kind === "toppled");
    const run = new Run(setup({ poses: poses.map(fromMillimetres), toppled: 4 }));
    expect(rest(run)).toMatchObject([{ kind: "fallen", id: 4 }]);
  });
});

describe("the helping hand", { timeout: 60_000 }, () => {
  const changes = { helped: true };
  const swipe = (id, along, aside, start = 0) =>
    [...drag(id, along, aside, 304), { at: 410, command: { kind: "release" } }].map((input) => ({
      ...input,
      at: input.at + start,
    }));
  /** Level 3 stands on its middle block alone. */
  const narrow = {
    helped: true,
    levels: [
      [0, 1, 2],
      [3, 4, 5],
      [null, 7, null],
      [9, 10, 11],
      [12, 13, 14],
      [15, 16, 17],
      [6, 8, null],
    ],
  };

  test("a wild swipe draws a loose block straight out, even after the pointer has gone", () => {
    const run = play(swipe(3, 4, 5), { changes });
    expect(kinds(run)).toEqual(["drawn"]);
    expect(run.simulation.phase).toBe("hovering");
    expect(kinds(play(swipe(3, 4, 5)))).toContain("toppled");
  });

  test("a cancelled swipe stops where it is", () => {
    const cancel = { at: 230, command: { kind: "release", cancelled: true } };
    expect(kinds(play([...drag(3, 4, 0, 120), cancel], { changes }))).toEqual(["rested"]);
  });

  test("short swipes add up", () => {
    const run = play(
      [0, 450, 900, 1350].flatMap((start) => swipe(3, 1.2, 0, start)),
      { changes },
    );
    expect(run.simulation.phase).toBe("hovering");
  });

  test("it lets go of a tight block before the tower moves, and a second swipe at once changes nothing", () => {
    const before = new Run(setup()).simulation.world.bodies;
    const run = play([...swipe(4, 4, 5), ...swipe(4, 4, 5, 400)], { changes });
    expect(kinds(run)).toEqual(["tight", "rested"]);
    expect(run.simulation.report()).toMatchObject({ phase: "free", tight: 4, drawn: false });
    const moved = run.simulation.world.bodies.map(({ position }, id) => position.distanceTo(before[id].position));
    expect(Math.max(...moved.toSpliced(4, 1))).toBeLessThan(0.12);
  });

  test("a later swipe goes on with the tight block", () => {
    const run = play([...swipe(4, 4, 5), ...swipe(4, 4, 5, 2000)], { changes });
    expect(kinds(run).slice(0, 3)).toEqual(["tight", "rested", "drawn"]);
    expect(run.simulation.report().tight).toBeNull();
  });

  test("a level's only support still brings the tower down", () => {
    expect(kinds(play([...swipe(7, 4, 0), ...swipe(7, 4, 0, 2000)], { changes: narrow }))).toContain("toppled");
  });

  test.each([
    ["beside the tower", { x: 9, z: 9 }, 1, 0],
    ["near a side slot", { x: 0.9, z: 1.4 }, 0, 1],
  ])("a tap %s lays the block squarely", (_, at, slot, across) => {
    const run = play(swipe(3, 4, 0), { changes });
    run.perform({ kind: "lay", at });
    const laid = rest(run).at(-1);
    const [x, , z] = fromMillimetres(laid.motion.poses[3]);
    expect([laid.slot, x, z]).toEqual([slot, expect.closeTo(0, 1), expect.closeTo(across, 1)]);
  });
});

describe("time", { timeout: 60_000 }, () => {
  const inputs = drag(7, 0.8, 0.7, 800);

  test("the same inputs give the same tower at 30, 60 and 144 frames a second", () => {
    const [slow, usual, fast] = [30, 60, 144].map((fps) => play(inputs, { fps }).simulation.poses());
    expect(slow).not.toEqual(new Run(setup()).simulation.poses());
    expect(usual).toEqual(slow);
    expect(fast).toEqual(slow);
  });

  test.each([
    ["five minutes between two frames", { clock: (ms) => (ms < 900 ? ms : ms + 300_000) }],
    ["a page that hands its events over in bursts", { deliver: (ms) => Math.ceil(ms / 700) * 700 }],
    ["a device that gets through a third of the steps", { fps: 3 }],
  ])("a careful pull stays careful with %s", (_, trouble) => {
    const run = play(drag(6, 3.5, 0.4, 1600), trouble);
    expect(kinds(run)).toEqual(["drawn"]);
    expect(run.simulation.phase).toBe("hovering");
  });

  test("a hurried bot makes the same move in a quarter of the time", () => {
    const [usual, hurried] = [false, true].map((hurry) => {
      const run = new Run(setup(), { level: "easy", choices: [{ id: 6, slots: [1] }], seed: 1 });
      const timeline = new Timeline(run, STEP * 1000, 0);
      let ms = 0;
      while (!timeline.idle) {
        timeline.advance((ms += 16));
        if (hurry && ms >= 160) timeline.hurry();
      }
      return { ms: ms - 160, news: run.news() };
    });
    expect(hurried.news).toEqual(usual.news);
    expect(hurried.ms / usual.ms).toBeCloseTo(0.25, 1);
  });

  test("late commands are not bunched up", () => {
    const performed = [];
    const simulation = {
      asleep: false,
      steps: 0,
      step: () => simulation.steps++,
      perform: () => performed.push(simulation.steps),
    };
    const timeline = new Timeline(simulation, 10, 0);
    for (let now = 0; now <= 1000; now += 50) timeline.advance(now);
    for (const at of [100, 200, 300]) timeline.push({ kind: "release" }, at);
    for (let now = 2000; performed.length < 3; now += 1000) timeline.advance(now);
    expect(performed).toEqual([100, 110, 120]);
  });
});

test("however restless a turn, its motion fits the server's limit", () => {
  const [recorder, random] = [new Recorder(), seeded(1)];
  const poses = () => Array.from({ length: 54 }, () => [random(), random(), random(), 0, 0, 0, 1]);
  for (let ms = 0; ms < 3000; ms += 33) recorder.sample(ms, poses());
  const keys = recorder.motion(poses()).tracks.flatMap((track) => track.keys);
  expect(keys.length).toBeGreaterThanOrEqual(108);
  expect(keys.length).toBeLessThanOrEqual(800);
});
