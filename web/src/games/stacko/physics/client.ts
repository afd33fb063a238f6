/** Starts the physics worker. The engine is 1.7 MB, and nothing of it is fetched before this is called. */
export function physicsWorker(): Worker {
  return new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
}
