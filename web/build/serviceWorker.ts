/** A Vite plugin that adds `sw.js` to the page, as one classic script. Python puts the list of files above it. */
import { join } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";
import { TARGET } from "./target.ts";

export const serviceWorker: Plugin = {
  name: "service-worker",
  async generateBundle() {
    const input = join(import.meta.dirname, "../service-worker/main.ts");
    const { output } = (await build({
      configFile: false,
      publicDir: false,
      logLevel: "warn",
      build: { write: false, target: TARGET, rolldownOptions: { input, output: { format: "iife" } } },
    })) as Rolldown.RolldownOutput;
    this.emitFile({ type: "asset", fileName: "sw.js", source: output[0].code });
  },
};
