/** Runs Python code under the page's Pyodide. `pyodide.py` gives the arguments. */
import { loadPyodide } from "../web/node_modules/pyodide/pyodide.mjs";

const { code, folders, path } = JSON.parse(process.argv[2]);
const started = performance.now();
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
globalThis.bareStartSeconds = (performance.now() - started) / 1000;
for (const folder of folders) pyodide.mountNodeFS(folder, folder);
pyodide.pyimport("sys").path.extend(pyodide.toPy(path));
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
