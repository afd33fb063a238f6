import * as v from "valibot";
import { afterEach, expect, test, vi } from "vitest";
import { stored, storedList } from "./storage";

const holding = (text: string) => vi.stubGlobal("localStorage", { getItem: () => text });
afterEach(() => vi.unstubAllGlobals());

test.each(["", "{", "null", '"7"', "[7]"])("a value stored as %j gives way to the default", (text) => {
  holding(text);
  expect(stored("count", v.number(), 3).value).toBe(3);
});

test("a damaged item leaves the rest of its list", () => {
  holding('[{"id":"a"},null,{"id":7},{"id":"b"}]');
  expect(storedList("tables", v.object({ id: v.string() })).value).toEqual([{ id: "a" }, { id: "b" }]);
});
