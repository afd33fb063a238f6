/** The transport to this device's own host: Teeter's Python in a worker, over IndexedDB. */
import { signal } from "@preact/signals";
import { runsWasmExceptions } from "../../lib/wasm";
import { settings } from "../settings";
import { ApiError, type HostRequest, type Transport } from "../transport";
import type { Problem, View } from "../types";
import { reloadIfOutdated } from "../upgrade";
import { CHANGES, type DeviceRequest, type FromWorker, type Outcome, type Start } from "./messages";

/** The start of the id of every table on this device, and the token of all of them. */
export const ON_DEVICE = "device";

/** A worker that the browser has killed says nothing, so one that is silent for this long is replaced. */
const SILENCE_MS = { starting: 120_000, running: 30_000 };

/** A table is read again this often, in case a message about it was lost. */
const LOOK_MS = 3000;

const NEEDED = ["Worker", "indexedDB", "BroadcastChannel", "FinalizationRegistry", "BigInt64Array"];

/** Whether this browser can run Python and keep games. */
export const deviceSupported =
  runsWasmExceptions &&
  NEEDED.every((name) => name in globalThis) &&
  // Pyodide's script is not held to our oldest browsers. These two stand for Safari 16.4, Chrome 110 and Firefox 115,
  // which can also run a module in a worker.
  "CompressionStream" in globalThis &&
  "toSorted" in Array.prototype;

/** How far Python has started, from 0 to 1. Null while it is not running. */
export const deviceProgress = signal<number | null>(null);
/** How many requests wait for the device. */
export const deviceWaiting = signal(0);
/** Why the table on screen could not be read last time. */
export const watchProblem = signal<Problem | null>(null);

const waiting = new Map<number, (outcome: Outcome) => void>();
let worker: Worker | undefined;
let silence: ReturnType<typeof setTimeout> | undefined;
let lastId = 0;

/** Starts Python, unless it is running. A request does this too. */
export function startDevice(): void {
  if (worker || !deviceSupported || !settings.python) return;
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if ("failed" in data) return stop(data.failed, data.cause);
    if ("progress" in data) deviceProgress.value = data.progress;
    else settle(data.id, JSON.parse(data.outcome) as Outcome);
    watchSilence();
  };
  worker.onerror = ({ message }) => stop(deviceProgress.peek() ? "device-stopped" : "device-not-loaded", message);
  deviceProgress.value = 0;
  const address = (path: string) => new URL(path, document.baseURI).href;
  worker.postMessage({
    python: address(settings.python),
    book: settings.book && address(settings.book),
  } satisfies Start);
}

/** Nothing is lost with a worker: it answers only once a change is stored, and a repeated request counts once. */
function stop(reason: string, cause: string): void {
  console.warn(`${reason}: ${cause}`);
  if (reason === "device-not-loaded") void reloadIfOutdated();
  worker?.terminate();
  worker = undefined;
  deviceProgress.value = null;
  for (const id of waiting.keys()) settle(id, { problem: { reason, message: cause } });
  watchSilence();
}

function settle(id: number, outcome: Outcome): void {
  waiting.get(id)?.(outcome);
  waiting.delete(id);
  deviceWaiting.value = waiting.size;
}

function watchSilence(): void {
  clearTimeout(silence);
  const limit = SILENCE_MS[deviceProgress.peek() === 1 ? "running" : "starting"];
  if (waiting.size) silence = setTimeout(() => stop("device-stopped", "The worker does not answer."), limit);
}

async function request({ method, path, body, token }: HostRequest): Promise<unknown> {
  const sent = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : body && JSON.stringify(body);
  startDevice();
  const outcome = await new Promise<Outcome>((resolve) => {
    if (!worker) return resolve({ problem: { reason: "old-browser", message: "This browser cannot run Python." } });
    deviceWaiting.value = waiting.set(++lastId, resolve).size;
    worker.postMessage({ id: lastId, method, path, body: sent, token: token ?? undefined } satisfies DeviceRequest);
    if (waiting.size === 1) watchSilence();
  });
  if ("problem" in outcome) {
    const { problem } = outcome;
    // The sentence for a missing table speaks of a server, so the device has a reason of its own.
    throw new ApiError(problem.reason === "no-such-table" ? { ...problem, reason: "not-on-device" } : problem);
  }
  // This asks the browser not to erase the games and classes when it runs short of room. Some browsers ask the person.
  if (/^(tables|rosters)$|\/restore$/.test(path)) navigator.storage?.persist?.().catch(() => undefined);
  return outcome.answer;
}

export const device: Transport = {
  request,
  file: () => Promise.reject(new ApiError({ reason: "needs-server", message: "This needs a Teeter server." })),
  watch(table, _token, listener) {
    const changes = new BroadcastChannel(CHANGES);
    let open = true;
    // Reading a table also starts a bot's turn that a closed tab or a replaced worker left undone.
    const look = (): void =>
      void request({ method: "GET", path: `tables/${table}/live` }).then(
        (view) => {
          if (!open) return;
          watchProblem.value = null;
          listener.view(view as View);
        },
        ({ problem }: ApiError) => open && (watchProblem.value = problem),
      );
    const looking = setInterval(() => document.hidden || look(), LOOK_MS);
    changes.onmessage = ({ data }) => data === table && look();
    look();
    return {
      send: () => undefined,
      close() {
        open = false;
        watchProblem.value = null;
        clearInterval(looking);
        changes.close();
      },
    };
  },
};
