import { reloadIfOutdated } from "../../../host/upgrade";
import { runsWasm } from "../../../lib/wasm";

/**
 * Starts the physics worker, unless the browser is too old for it. The engine is 1.7 MB, and nothing of it is fetched
 * before this is called.
 */
export function physicsWorker(): Worker | undefined {
  if (!runsWasm) return;
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", () => void reloadIfOutdated());
  return worker;
}
