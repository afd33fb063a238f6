import { beforeEach, expect, test, vi } from "vitest";
import type { Assignment, GivenAnswer, SignedIn } from "../../host/types";
import { DEFAULT_SWITCHES } from "../learn/lessons";

/** A server that keeps the first answer for each place, and refuses the answer "bad". */
const host = vi.hoisted(() => ({
  answers: new Map<string, GivenAnswer>(),
  problem: undefined as string | undefined,
  token: "t",
}));
vi.mock("../../lib/sleep", () => ({ delay: () => new Promise((resolve) => setTimeout(resolve, 1)) }));
vi.mock("../../host/client", () => ({
  TEMPORARY: ["offline"],
  problemOf: (error: Error) => ({ reason: error.message }),
}));
vi.mock("../../host/pupils", () => {
  const reach = (token: string): Promise<void> => {
    const problem = host.problem ?? (token === host.token ? undefined : "bad-token");
    return problem ? Promise.reject(new Error(problem)) : Promise.resolve();
  };
  return {
    ANSWERS_IN_A_REQUEST: 2,
    async sendAnswers(_id: string, token: string, answers: GivenAnswer[]) {
      await reach(token);
      for (const each of answers) if (each.answer !== "bad") host.answers.set(`${each.go} ${each.number}`, each);
      return { refused: answers.flatMap(({ answer }, index) => (answer === "bad" ? { index } : [])) };
    },
    async getWork(_id: string, token: string) {
      await reach(token);
      const goes: Record<string, number> = {};
      for (const { lesson, go } of host.answers.values()) goes[`${lesson}/${go}`] = (goes[`${lesson}/${go}`] ?? 0) + 1;
      return { ...card(), goes };
    },
  };
});

const work = { lessons: ["words" as const], switches: { ...DEFAULT_SWITCHES, tasks: 2 }, check: false, pairs: null };
const assignment: Assignment = { number: 1, version: "v1", work: { ...work, week: null }, check: [] };
function card(pupil = "p"): SignedIn {
  const who = { class_id: "c", pupil, number: 1, animal: "fox", emoji: "", token: host.token };
  return { ...who, language: "pl", assignment, finished: [], levels: {}, goes: {} };
}
function attempt(number: number, answer = "NE") {
  return {
    lesson: "words" as const,
    run: 7,
    number,
    try: 0,
    level: 1,
    seed: 1,
    answer,
    mistake: null,
    orientation: null,
  };
}

let items: Record<string, string>;
let full = false;
beforeEach(() => {
  Object.assign(host, { answers: new Map(), problem: undefined, token: "t" });
  [items, full] = [{}, false];
  const setItem = (key: string, text: string): void => {
    if (full) throw new Error("full");
    items[key] = text;
  };
  const methods = {
    getItem: (key: string) => items[key] ?? null,
    removeItem: (key: string) => Reflect.deleteProperty(items, key),
    setItem,
  };
  vi.stubGlobal("localStorage", Object.setPrototypeOf(items, methods));
});

/** A tab hears of no other tab's writes until `hear` is called. */
async function openTab() {
  vi.resetModules();
  const listeners: ((event: { key: string }) => void)[] = [];
  vi.stubGlobal("addEventListener", (_: string, listener: (typeof listeners)[0]) => listeners.push(listener));
  const parts = {
    ...(await import("./folders")),
    ...(await import("./sender")),
    ...(await import("./seat")),
    ...(await import("./released")),
    ...(await import("./standing")),
  };
  const folder = (name = "c-p") => parts.folders.value[name];
  const states = (name?: string) => folder(name)?.answers.map(({ number, state }) => `${number} ${state}`);
  const hear = (key: string): void => listeners.forEach((listener) => listener({ key }));
  return { ...parts, folder, states, hear };
}

async function answered(...answers: string[]) {
  const tab = await openTab();
  const name = tab.openFolder(card());
  answers.forEach((answer, number) => tab.record(name, assignment, attempt(number, answer)));
  return tab;
}

test("answers wait out a cut link with nobody signed in, and a refused one holds up no other", async () => {
  host.problem = "offline";
  const tab = await answered("NE", "bad", "NE");
  await vi.waitFor(() => expect(tab.troubles.value.t?.reason).toBe("offline"));
  expect((await openTab()).states()).toEqual(["0 unsent", "1 unsent", "2 unsent"]);
  host.problem = undefined;
  await tab.refresh("c-p");
  expect(tab.states()).toEqual(["0 received", "1 refused", "2 received"]);
  expect([...host.answers.keys()]).toEqual(["7 0", "7 2"]);
});

test("a server that was restored gets the answers that it lost", async () => {
  const tab = await answered("NE", "NE", "NE");
  await tab.refresh("c-p");
  host.answers.delete("7 1");
  await tab.refresh("c-p");
  expect(host.answers.size).toBe(3);
});

test("with nobody signed in, one folder's loss has every folder checked", async () => {
  const tab = await answered("NE");
  for (const number of [2, 3])
    tab.record(tab.openFolder(card(`p${number}`)), assignment, { ...attempt(0), run: number });
  await vi.waitFor(() => expect(tab.states("c-p3")).toEqual(["0 received"]));
  host.answers.clear();
  await tab.checkForLosses();
  expect(host.answers.size).toBe(1);
  await tab.checkForLosses();
  expect(host.answers.size).toBe(3);
});

test.each(["bad-token", "no-such-class"])("answers outlast %s, and go out with the next card", async (reason) => {
  host.problem = reason;
  const tab = await answered("NE");
  await tab.refresh("c-p");
  expect(tab.states()).toEqual(["0 unsent"]);
  Object.assign(host, { problem: undefined, token: "new" });
  await tab.refresh(tab.openFolder(card()));
  expect(host.answers.size).toBe(1);
});

test("two tabs keep each other's answers, even when one writes over the other", async () => {
  host.problem = "bad-token";
  const [one, two] = [await answered("NE"), await openTab()];
  const key = "teeter.class.c-p.folder";
  const before = items[key] ?? "";
  one.record("c-p", assignment, attempt(1));
  items[key] = before;
  two.record("c-p", assignment, attempt(2));
  one.hear(key);
  two.record("c-p", assignment, attempt(3));
  expect((await openTab()).states()?.sort()).toEqual(["0 unsent", "1 unsent", "2 unsent", "3 unsent"]);
});

test("a full device still sends, and says that it cannot save", async () => {
  full = true;
  const tab = await answered("NE");
  await tab.refresh("c-p");
  expect([host.answers.size, tab.unsaved.value]).toEqual([1, ["c-p"]]);
});

test("clearing one pupil leaves a classmate's unsent answers", async () => {
  host.problem = "bad-token";
  const tab = await answered("NE");
  tab.record(tab.openFolder(card("p2")), assignment, attempt(5));
  tab.clearFolder("c-p");
  const later = await openTab();
  expect([later.states(), later.states("c-p2")]).toEqual([undefined, ["5 unsent"]]);
});

test("a pupil of an earlier release keeps their seat and their answers, under the host's id", async () => {
  const pupil = {
    number: 1,
    animal: "fox",
    emoji: "",
    token: "t",
    seed: 1,
    attempts: [attempt(0), attempt(1)],
    sent: 1,
  };
  Object.assign(items, { "teeter.class.c.pupils": JSON.stringify([pupil]), "teeter.class.c.current": "1" });
  const tab = await openTab();
  const [name = ""] = tab.adoptListedPupils();
  tab.sitDown(name);
  await tab.refresh(name);
  await tab.refresh("c-p");
  expect([...host.answers.values()]).toMatchObject(
    [0, 1].map((number) => ({ number, go: 7, version: null, at: null })),
  );
  expect([Object.keys(tab.folders.value), tab.seat.value?.folder]).toEqual([["c-p"], "c-p"]);
});

test("new switches keep a lesson's star, and start a new go", async () => {
  const tab = await openTab();
  tab.openFolder(card());
  for (const number of [0, 1]) tab.record("c-p", assignment, { ...attempt(number), switches: work.switches });
  await tab.refresh("c-p");
  const standing = (changes: Partial<Assignment>) => {
    const folder = tab.folder();
    return folder && tab.standingIn(folder, { ...assignment, ...changes });
  };
  expect(standing({})?.attempts).toHaveLength(2);
  expect(standing({ work: { ...assignment.work, switches: DEFAULT_SWITCHES } })).toMatchObject({
    attempts: [],
    finished: ["words"],
  });
  expect(standing({ number: 2 })).toMatchObject({ attempts: [], finished: [] });
});

test.each([
  ["10:00", "2026-03-02T10:19", true],
  ["10:00", "2026-03-02T10:21", false],
  ["23:55", "2026-03-03T00:01", false],
])("a pupil last seen at %s is still signed in at %s: %s", async (seen, now, seated) => {
  const tab = await openTab();
  vi.setSystemTime(`2026-03-02T${seen}`);
  tab.sitDown("c-p");
  vi.setSystemTime(now);
  tab.touchSeat();
  vi.useRealTimers();
  expect(tab.seat.value !== null).toBe(seated);
});
