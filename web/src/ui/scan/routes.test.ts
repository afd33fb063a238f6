import { expect, test } from "vitest";
import { routesIn } from "./routes";

const ROUTE = `teach/in/${"q3Zx-9_bKd0".repeat(19)}H`;
const LINK = `https://school.example/teeter/#/${ROUTE}`;

test.each([
  LINK,
  `#/${ROUTE}`,
  `Here is my work: ${LINK}. Bye!`,
  `<${LINK}>`,
  `${LINK}\nThanks`,
  `${LINK}\nI did it all`,
  `${LINK}\nMałgosia`,
  `${LINK}\n-- \nAna`,
  `${LINK}\n\n3B`,
  `${LINK} <${LINK}>`,
  `https://mail.example/?url=${encodeURIComponent(LINK)}&data=1`,
])("finds the route in %s", (text) => expect(routesIn(text)).toEqual([ROUTE]));

test("joins a link that was wrapped at any width, quoted or not", () => {
  for (let width = 20; width < 100; width++) {
    const lines = ["Hello,", ...(LINK.match(new RegExp(`.{1,${width}}`, "g")) ?? []), "Best wishes"];
    expect(routesIn(lines.join("\r\n"))).toEqual([ROUTE]);
    expect(routesIn(lines.map((line) => `> ${line}`).join("\n"))).toEqual([ROUTE]);
  }
});

test("finds each of several links", () => {
  expect(routesIn(`${LINK}\nhttps://school.example/#/class/work/AbA`)).toEqual([ROUTE, "class/work/AbA"]);
});

test("gives back a text that has no link", () => {
  expect(routesIn(" ABCD EFGH JKLM\n")).toEqual(["ABCD EFGH JKLM"]);
  expect(routesIn(" \n")).toEqual([]);
});
