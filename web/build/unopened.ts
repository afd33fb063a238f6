/** A Vite plugin that writes into `index.html` what is shown if no script ever runs. It is there in every language. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import oldest from "../browsers/oldest.json" with { type: "json" };

const TEXTS = join(import.meta.dirname, "../../src/teeter/texts");

function paragraph(language: string): string {
  const texts = JSON.parse(readFileSync(join(TEXTS, language, "page.json"), "utf8")) as Record<string, string>;
  const needs = texts["unopened.needs"]?.replace(/\{(\w+)\}/g, (_, name: keyof typeof oldest) => oldest[name]);
  return `<p lang="${language}"><b>${texts["unopened"]}</b> ${needs}</p>`;
}

export const unopened: Plugin = {
  name: "unopened",
  transformIndexHtml() {
    const languages = readdirSync(TEXTS).filter((name) => /^[a-z]+$/.test(name));
    const children = languages.sort().map(paragraph).join("");
    return [{ tag: "div", attrs: { id: "unopened", class: "waiting" }, children, injectTo: "body" }];
  },
};
