import { readFileSync } from "node:fs";
import * as v from "valibot";
import { afterEach, describe, expect, test, vi } from "vitest";
import { stored } from "../../lib/storage";
import type { Attempt } from "../learn/lessons";
import { streak, type Solved } from "../puzzles/progress";
import { MOST_MEGABYTES, parseJson } from "../../lib/saving";
import { readBackup, writeBackup, type Values } from "./file";
import { mergeValues, readValues, writeValues } from "./values";

vi.mock("../../host/settings", () => ({ settings: {} }));
afterEach(() => vi.unstubAllGlobals());

function released<T>(name: string): Record<string, T> {
  const lines = readFileSync(`../tests/released/fd92402/${name}.jsonl`, "utf8").trim().split("\n");
  return Object.fromEntries(lines.map((line) => JSON.parse(line) as [string, T]));
}

function merged(own: Values, restored: Values): Values {
  const changes = [...mergeValues(own, restored)].map(([key, text]) => [key, parseJson(text)] as const);
  return { ...own, ...Object.fromEntries(changes) };
}

/** Makes `items` the browser's `localStorage`, with room for so many characters. */
function useStorage(items: Record<string, string>, room = Infinity): void {
  const methods = {
    getItem: (key: string) => items[key] ?? null,
    removeItem: (key: string) => Reflect.deleteProperty(items, key),
    setItem(key: string, text: string) {
      if (Object.values({ ...items, [key]: text }).join("").length > room) throw new Error("full");
      items[key] = text;
    },
  };
  vi.stubGlobal("localStorage", Object.setPrototypeOf(items, methods));
}

/** The values of a device that has been used at random. Two such devices have much in common. */
function randomValues(seed: number): Values {
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const some = <T>(make: (id: number) => T) => [0, 1, 2, 3].filter(() => below(2)).map(make);
  const attempts = () =>
    Array.from({ length: below(7) }, (_, task) =>
      [...Array<string>(below(3)).fill("swapped"), ...(below(5) ? [null] : [])].map((mistake, index) => ({
        ...{
          lesson: "naming",
          run: Math.floor(task / 3),
          number: task % 3,
          try: index,
          level: 1,
          seed: 2 * task + below(2),
        },
        ...{ answer: "NE", mistake, orientation: null },
      })),
    ).flat();
  const seen = () => ({ game: "stacko", seats: [], moves: below(9), over: false, at: below(4) });
  const labels = () => Object.fromEntries(some((id) => [id, `name ${below(2)}`]));
  const values = {
    tables: some((id) => ({ id: `${id}`, token: `${below(2)}`, seen: below(3) ? seen() : undefined })),
    "learn.attempts": attempts(),
    puzzles: some((id) => ({ name: `daily-2026-01-0${id + 1}`, day: `2026-01-0${id + 1 + below(2)}` })),
    "puzzle-goes": some((id) => ({ name: `${id}`, moves: some(String) })),
    "stacko.best": Object.fromEntries(some((id) => [id, 1 + below(9)])),
    "classes.taught": some((id) => ({ id: `${id}`, token: "t", code: "c", lessons: [], at: 9 - id, labels: labels() })),
    "class.a.pupils": some((number) => {
      return { number, animal: "fox", emoji: "", token: "t", seed: 1, attempts: attempts(), sent: 0 };
    }),
    muted: below(2) === 0,
  };
  return Object.fromEntries(Object.entries(values).filter(() => below(6)));
}

describe("merging", () => {
  test("a second restore changes nothing, and neither does a device's own backup", () => {
    for (let seed = 1; seed <= 200; seed++) {
      const [own, restored] = [randomValues(seed), randomValues(seed + 1000)];
      const once = merged(own, restored);
      for (const backup of [restored, own, once]) expect([seed, ...mergeValues(once, backup)]).toEqual([seed]);
    }
  });

  test("every attempt on the device stays, and no task ends twice", () => {
    const attemptsIn = (values: Values) => (values["learn.attempts"] ?? []) as Attempt[];
    const finished = (values: Values) => attemptsIn(values).flatMap((a) => (a.mistake ? [] : `${a.run} ${a.number}`));
    for (let seed = 1; seed <= 200; seed++) {
      const [own, restored] = [randomValues(seed), randomValues(seed + 1000)];
      const once = merged(own, restored);
      expect(attemptsIn(once).slice(0, attemptsIn(own).length)).toEqual(attemptsIn(own));
      expect(new Set(finished(once)).size).toBe(finished(once).length);
      expect(finished(once).length).toBeGreaterThanOrEqual(finished(restored).length);
      expect(new Set(attemptsIn(once).map((a) => `${a.run} ${a.number} ${a.try}`)).size).toBe(attemptsIn(once).length);
    }
  });

  test("streaks join, bests take the maximum, labels unite, and preferences and tokens stay", () => {
    const daily = (day: number, on = day) => ({ name: `daily-2026-01-0${day}`, day: `2026-01-0${on}` });
    const taught = (labels: object) => [{ id: "a", token: "t", code: "c", lessons: [], at: 1, labels }];
    const own = { puzzles: [daily(1), daily(2, 3)], "stacko.best": { a: 5, b: 9 }, muted: false };
    const restored = { puzzles: [daily(2), daily(3)], "stacko.best": { a: 7, b: 2 }, muted: true, flat: true };
    const table = (id: string, token: string) => ({ id, token });
    const { puzzles, ...others } = merged(
      { ...own, "classes.taught": taught({ 1: "Ada" }), tables: [table("a", "own")] },
      { ...restored, "classes.taught": taught({ 1: "Al", 2: "Bo" }), tables: [table("a", "x"), table("b", "y")] },
    );
    expect(streak(puzzles as Solved[], "2026-01-03")).toBe(3);
    expect(others).toEqual({
      ...{ "stacko.best": { a: 7, b: 9 }, muted: false, flat: true },
      "classes.taught": taught({ 1: "Ada", 2: "Bo" }),
      tables: [table("a", "own"), table("b", "y")],
    });
  });

  test("all that fd92402 stored is restored, except its unsent requests", async () => {
    useStorage({ ...released<string>("storage"), "other.site": "1" });
    const { outbox, joining, ...kept } = readValues();
    const { values } = await readBackup(writeBackup({ values: { outbox, joining, ...kept }, rows: {} }));
    expect(Object.keys(values)).toHaveLength(Object.keys(released("storage")).length);
    expect(merged({}, values)).toEqual(kept);
  });

  test("fd92402's exports of the course and the puzzles are restored", async () => {
    const { course, puzzles } = released<Values>("exports");
    const restored = async (content: unknown) =>
      merged({}, (await readBackup(new Blob([JSON.stringify(content)]))).values);
    expect(await restored(course)).toEqual({ "learn.attempts": course?.attempts });
    expect(await restored(puzzles)).toEqual({ puzzles: puzzles?.solved });
  });

  test("a damaged value is refused by name, but one on the device does not spoil its backup", () => {
    expect(() => mergeValues({}, { puzzles: [{ name: 7 }] })).toThrow(expect.objectContaining({ part: "puzzles" }));
    useStorage({ "teeter.puzzles": '[{"name":7},{"name":"a","day":"b"}]', "teeter.flat": "{" });
    expect(merged({}, readValues())).toEqual({ puzzles: [{ name: "a", day: "b" }] });
  });
});

describe("writing", () => {
  const changes = new Map(Object.entries({ a: "1", b: "22222", c: "333" }));

  test.each([
    ["there is no room", 8, () => Promise.resolve()],
    ["the games cannot be stored", 99, () => Promise.reject(new Error("full"))],
  ])("nothing changes if %s", async (_, room, commit) => {
    const items = { "teeter.a": "11111" };
    useStorage(items, room);
    await expect(writeValues(changes, commit)).rejects.toThrow("full");
    expect({ ...items }).toEqual({ "teeter.a": "11111" });
  });

  test("this tab follows", async () => {
    const tab = new EventTarget();
    vi.stubGlobal("addEventListener", tab.addEventListener.bind(tab));
    vi.stubGlobal("dispatchEvent", tab.dispatchEvent.bind(tab));
    useStorage({});
    const value = stored("c", v.number(), 0);
    await writeValues(changes, () => Promise.resolve());
    expect(value.value).toBe(333);
  });
});

describe("the file", async () => {
  const backup = { values: { name: "Łucja 🦊" }, rows: { "table/device1": '{"version":1}' } };
  const text = await writeBackup(backup).text();

  test.each([
    ["with a byte order mark", `\ufeff${text}`],
    ["as UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["as big-endian UTF-16 with no mark", Buffer.from(text, "utf16le").swap16()],
    ["indented", JSON.stringify(JSON.parse(text), null, "\t").replaceAll("\n", "\r\n")],
  ])("reads the same %s", async (_, content) => {
    expect(await readBackup(new Blob([content]))).toEqual(backup);
  });

  test.each([
    ["empty", " \n"],
    ["not-backup", "hello"],
    ["not-backup", "[]"],
    ["not-backup", Buffer.from([0x89, 0x50, 0x4e, 0x47])],
    ["cut", text.slice(0, -3)],
    ["cut", Buffer.from(text).subarray(0, text.indexOf("Ł") + 1)],
    ["encoding", Buffer.from(text.replace("Łucja 🦊", "Zoë"), "latin1")],
    ["newer", text.replace("backup 1", "backup 2")],
    ["damaged", text.replace('"rows"', '"rews"')],
    ["damaged", text.replace('"rows"', '"classes":[{"key":7},{}],"rows"')],
    ["class-file", '{"format":"Teeter class 1"}'],
    ["saved-game", '{"format":1,"game":"stacko","moves":[]}'],
    ["saved-game", '{"format":1,"game":"stacko","moves":[]}\n'.repeat(2)],
  ])("is refused as %s", async (reason, content) => {
    await expect(readBackup(new Blob([content]))).rejects.toMatchObject({ reason });
  });

  test("is refused unread if it is too large", async () => {
    const file = { size: MOST_MEGABYTES * 2 ** 20 + 1 } as Blob;
    await expect(readBackup(file)).rejects.toMatchObject({ reason: "too-large" });
  });
});
