/** A Vite plugin that adds Pyodide's files to the page, as the module `virtual:pyodide`. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide, version } from "pyodide";
import type { Plugin } from "vite";

const PACKAGES = join(import.meta.dirname, "../node_modules");
const ID = "virtual:pyodide";

/**
 * Pyodide's standard library is source code, and compiling it takes most of each start. This compiles the modules that
 * every start loads, and those that Teeter adds. Any other module stays as source, so a missing name costs only time.
 */
const PRECOMPILE = `
import sys
import fractions, hashlib, hmac, importlib.resources, numbers, secrets, urllib.parse
loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}

import importlib.util, io, marshal, zipfile
[library] = [path for path in sys.path if path.endswith(".zip")]
out = io.BytesIO()
with zipfile.ZipFile(library) as sources, zipfile.ZipFile(out, "w") as result:
    for name in sources.namelist():
        content = sources.read(name)
        if f"{library}/{name}" in loaded:
            code = compile(content, f"{library}/{name}", "exec", dont_inherit=True)
            # The flag 1 marks a file that is not checked against its source.
            name, content = name + "c", importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)
        result.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
out.getvalue()
`;

async function precompiledLibrary(): Promise<Uint8Array> {
  const folder = join(PACKAGES, ".cache");
  const file = join(
    folder,
    `python-${version}-${createHash("sha256").update(PRECOMPILE).digest("hex").slice(0, 8)}.zip`,
  );
  if (!existsSync(file)) {
    const library = (await loadPyodide()).runPython(PRECOMPILE) as { toJs(): Uint8Array };
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, library.toJs());
  }
  return readFileSync(file);
}

export function pyodide(): Plugin {
  return {
    name: "pyodide",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    async load(id) {
      if (id !== `\0${ID}`) return null;
      const add = (name: string, source: Uint8Array) =>
        `{ url: import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: "asset", name, source })}, size: ${source.length} }`;
      const wasm = add("python.wasm", readFileSync(join(PACKAGES, "pyodide/pyodide.asm.wasm")));
      const stdlib = add("python.zip", await precompiledLibrary());
      // No package is ever loaded, so the list of them is left out.
      const { info } = JSON.parse(readFileSync(join(PACKAGES, "pyodide/pyodide-lock.json"), "utf8")) as {
        info: object;
      };
      return `export const files = { wasm: ${wasm}, stdlib: ${stdlib} };
        export const lockFile = ${JSON.stringify(JSON.stringify({ info, packages: {} }))};`;
    },
  };
}
