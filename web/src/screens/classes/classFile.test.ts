import { expect, test, vi } from "vitest";
import type { Roster } from "../../host/types";
import { openClassFile, readClassFile, reasonToSave } from "./classFile";
import { changeClass, taught } from "./taught";

vi.mock("../../host/teaching", () => ({ restoreClass: () => Promise.resolve({ added: 0, skipped: [3] }) }));

const key = { id: "a".repeat(20), token: "t".repeat(32) };
const backup = { code: "ABCDEFG", joined: 3, pupils: [] };
const content = { format: "Teeter class 1", key, saved_at: 50, name: "3B", names: { 1: "Łucja", 3: "Cy" }, backup };
const text = JSON.stringify(content);

test.each([
  ["file-empty", " \n"],
  ["file-other", "Ana\nBo"],
  ["file-other", "null"],
  ["file-unreadable", Buffer.from([0x89, 0x50, 0x4e, 0x47])],
  ["file-is-backup", '{"format":"Teeter backup 1"}'],
  ["file-newer", text.replace("class 1", "class 2")],
  ["file-damaged", text.slice(0, -9)],
  ["file-damaged", text.replace(key.id, "../tables")],
  ["file-damaged", text.replace('"pupils":[]', '"pupils":7')],
])("a file is refused as %s", async (reason, bytes) => {
  await expect(readClassFile(new Blob([bytes]))).rejects.toMatchObject({ problem: { reason } });
});

test("the later names stay, and an erased pupil's name does not come back", async () => {
  const open = (changes: object) => openClassFile(new Blob([`\ufeff${JSON.stringify({ ...content, ...changes })}`]));
  await open({});
  expect(taught.value.map(({ name, labels }) => [name, labels])).toEqual([["3B", { 1: "Łucja" }]]);
  changeClass(key.id, () => ({ labels: { 1: "Lusia" }, changedAt: 60 }));
  await open({ names: { 1: "Łucja", 2: "Bo" } });
  expect(taught.value[0]?.labels).toEqual({ 1: "Lusia", 2: "Bo" });
  await open({ saved_at: 70 });
  expect(taught.value[0]?.labels).toEqual({ 1: "Łucja", 2: "Bo" });
});

test("she is asked to save at first, after a change, and after a week with new answers", () => {
  const [day, filed] = [86_400_000, { at: 5000, joined: 2 }];
  const roster = (active_at: number, joined = 2) =>
    ({ joined, pupils: [{ active_at, figures: { doing: {} } }] }) as Roster;
  expect(reasonToSave({}, roster(1), 0)).toBe("never");
  expect(reasonToSave({ filed, changedAt: 6000 }, roster(1), day)).toBe("changed");
  expect(reasonToSave({ filed }, roster(1, 3), day)).toBe("changed");
  expect(reasonToSave({ filed, changedAt: 4000 }, roster(9), 6 * day)).toBeNull();
  expect(reasonToSave({ filed }, roster(9), 8 * day)).toBe("answers");
  expect(reasonToSave({ filed }, roster(1), 8 * day)).toBeNull();
});
