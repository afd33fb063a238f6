import { expect, test } from "vitest";
import { setLanguage, t } from "./texts";

test("zero is never singular in Portuguese", async () => {
  await setLanguage("pt");
  expect([0, 1, 2].map((count) => t("home.moves", { count }))).toEqual(["Nenhuma jogada", "1 jogada", "2 jogadas"]);
  expect(t("table.winners", { names: "", count: 0 })).toBe(t("table.winners", { names: "", count: 2 }));
});
