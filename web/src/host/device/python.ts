/** Downloads Pyodide and Teeter's Python, and starts them. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { files, lockFile } from "virtual:pyodide";

/** The share of the start that the progress gives to downloading. */
const DOWNLOADING = 0.7;

export class DownloadFailed extends Error {}

async function download(url: string, onBytes: (count: number) => void): Promise<Blob> {
  try {
    const { ok, status, body } = await fetch(url);
    if (!ok || !body) throw new Error(`HTTP ${status}`);
    const [reader, chunks] = [body.getReader(), [] as BlobPart[]];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      onBytes(next.value.length);
    }
    return new Blob(chunks);
  } catch (error) {
    throw new DownloadFailed(`${url}: ${String(error)}`);
  }
}

export async function startPython(teeterUrl: string, onProgress: (share: number) => void): Promise<PyodideAPI> {
  let bytes = 0;
  const count = (more: number) => onProgress((DOWNLOADING * (bytes += more)) / (files.wasm.size + files.stdlib.size));
  const [wasm, stdlib, teeter] = await Promise.all([
    download(files.wasm.url, count),
    download(files.stdlib.url, count),
    download(teeterUrl, () => undefined),
  ]);
  // Pyodide would wait for ever after a failed download, and needs a media type that not every static host sends.
  // So it is handed the files that are already here.
  const fetchFromNetwork = globalThis.fetch;
  globalThis.fetch = (url) => {
    const isWasm = new Request(url).url.endsWith(".wasm");
    return Promise.resolve(new Response(isWasm ? wasm : stdlib, { headers: { "Content-Type": "application/wasm" } }));
  };
  const indexURL = new URL(".", location.href).href;
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: lockFile });
  globalThis.fetch = fetchFromNetwork;
  onProgress((1 + DOWNLOADING) / 2);
  const disk = pyodide.FS as { writeFile(path: string, content: Uint8Array): void };
  disk.writeFile("/teeter.zip", new Uint8Array(await teeter.arrayBuffer()));
  pyodide.runPython("import sys; sys.path.insert(0, '/teeter.zip')");
  return pyodide;
}
