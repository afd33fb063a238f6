import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import hasPseudo from "css-has-pseudo";
import { defineConfig, type Plugin } from "vite";
import { licenses } from "./build/licenses.ts";
import { pyodide } from "./build/pyodide.ts";
import { serviceWorker } from "./build/serviceWorker.ts";
import { TARGET } from "./build/target.ts";
import { unopened } from "./build/unopened.ts";

/** Writes a `.gz` beside each script, style sheet and WebAssembly file, so that the server never compresses one. */
const precompress: Plugin = {
  name: "precompress",
  writeBundle({ dir = "" }) {
    const assets = join(dir, "assets");
    for (const name of readdirSync(assets).filter((file) => /\.(js|css|wasm)$/.test(file))) {
      writeFileSync(join(assets, `${name}.gz`), gzipSync(readFileSync(join(assets, name)), { level: 9 }));
    }
  },
};

export default defineConfig({
  base: "./",
  plugins: [unopened, serviceWorker, licenses, precompress],
  css: { postcss: { plugins: [hasPseudo()] } },
  worker: {
    format: "es",
    plugins: () => [pyodide()],
    // Pyodide carries code for Node and for `eval`, which the page never runs.
    rolldownOptions: {
      checks: { eval: false, commonJsVariableInEsm: false, bundlerTimings: false },
      external: [/^node:/, "ws"],
    },
  },
  build: {
    target: TARGET,
    outDir: "../src/teeter/server/page",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    // three.js is one large chunk by nature; a browser test holds the page to its size budget.
    chunkSizeWarningLimit: 5000,
    // What the first screen needs is one file. The entry stays apart, so that importing that file starts nothing.
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        codeSplitting: {
          groups: [{ name: "first", tags: ["$initial"], test: (id) => !/main\.tsx|index\.html/.test(id) }],
        },
      },
    },
  },
  server: {
    fs: { allow: [".", "../src/teeter/texts"] },
    proxy: { "/api": { target: process.env.TEETER_SERVER ?? "http://127.0.0.1:8000", ws: true } },
  },
});
