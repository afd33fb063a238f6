/** A Vite plugin that completes `licenses.md`. Vite itself lists only the page's packages, and not its workers'. */
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const IN_WORKERS = {
  Rapier: "../node_modules/@dimforge/rapier3d-deterministic-compat/LICENSE",
  idb: "../node_modules/idb/LICENSE",
  Workbox: "../node_modules/workbox-core/LICENSE",
  // zxing-wasm's package has only the licence of its wrapper.
  "ZXing-C++ (source code: https://github.com/zxing-cpp/zxing-cpp)": "licenses/apache.txt",
  // Pyodide's package holds neither of these.
  "Pyodide (source code: https://github.com/pyodide/pyodide)": "licenses/pyodide.txt",
  "Python (as changed by Pyodide, with some modules compiled to bytecode)": "licenses/python.txt",
};

export const licenses: Plugin = {
  name: "licenses",
  writeBundle({ dir = "" }) {
    for (const [name, file] of Object.entries(IN_WORKERS)) {
      const text = readFileSync(join(import.meta.dirname, file), "utf8");
      appendFileSync(join(dir, "licenses.md"), `\n## ${name}\n\n${text}`);
    }
  },
};
