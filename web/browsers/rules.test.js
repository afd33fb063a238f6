import css from "@eslint/css";
import { Linter } from "eslint";
import { expect, it } from "vitest";
import { IN_BUNDLE, IN_STYLES } from "./allowed.js";
import { scriptRules, styleRules } from "./rules.js";

const SCRIPT = {
  rules: scriptRules({ allowed: IN_BUNDLE }),
  languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
};
const STYLE = { files: ["*.css"], plugins: { css }, language: "css/css", rules: styleRules({ allowed: IN_STYLES }) };

const complaints = (code, config, name) => new Linter().verify(code, config, name).map(({ message }) => message);
const REFUSED = [expect.stringContaining("lacks this")];

it.each([
  ...["list.toSorted()", "list.toSpliced(1)", "list.with(0, 1)", "Object.groupBy(list, key)"],
  ...["Promise.withResolvers()", "AbortSignal.timeout(1)", "AbortSignal.any([])", "requestIdleCallback(work)"],
  ...["new CompressionStream('gzip')", "pen.roundRect()", "menu.showPopover()", "menu.inert = true"],
  ...["<p popover />", "<p inert />", "/(?<=a)b/", "RegExp(`(?<!a)b`)"],
])("refuses the script %s", (code) => expect(complaints(code, SCRIPT, "a.js")).toEqual(REFUSED));

it.each(["list.at(-1)", "list.findLast(test)", "structuredClone(list)", "navigator.vibrate?.(1)", "/(?<name>a)/"])(
  "accepts the script %s",
  (code) => expect(complaints(code, SCRIPT, "a.js")).toEqual([]),
);

it.each([
  ...["p { height: 1dvh }", "p { width: 1cqw }", "p { color: color-mix(in srgb, red, blue) }", "p { rotate: 1deg }"],
  ...["p { grid-template-rows: subgrid }", "@container (width > 1px) {}", "p:popover-open {}"],
])("refuses the style %s, except under @supports", (code) => {
  expect(complaints(code, STYLE, "a.css")).toEqual(REFUSED);
  expect(complaints(`@supports (top: 0) { ${code} }`, STYLE, "a.css")).toEqual([]);
});
