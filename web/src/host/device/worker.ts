/** Runs `teeter.device` under Pyodide. The first message starts it, and each later one is a request. */
import { read, write } from "./database";
import { CHANGES, type DeviceRequest, type FromWorker, type Start } from "./messages";
import { DownloadFailed, startPython } from "./python";

interface Device {
  request(method: string, path: string, body?: string | Uint8Array, token?: string): Promise<string>;
}

const tell = (message: FromWorker): void => postMessage(message);
let device: Promise<Device> | undefined;

async function start({ python, book }: Start): Promise<Device> {
  const pyodide = await startPython(python, (progress) => tell({ progress }));
  const changes = new BroadcastChannel(CHANGES);
  const module = pyodide.pyimport("teeter.device") as { Device(browser: object): Device };
  const started = module.Device({
    read,
    write,
    changed: (table: string) => changes.postMessage(table),
    book: async () => (book ? (await fetch(book)).text() : ""),
  });
  tell({ progress: 1 });
  return started;
}

async function handle(message: Start | DeviceRequest): Promise<void> {
  if ("python" in message) await (device = start(message));
  else if (device) {
    const { id, method, path, body, token } = message;
    tell({ id, outcome: await (await device).request(method, path, body, token) });
  }
}

addEventListener("message", ({ data }: MessageEvent<Start | DeviceRequest>) => {
  handle(data).catch((error: unknown) =>
    tell({ failed: error instanceof DownloadFailed ? "device-not-loaded" : "device-stopped", cause: String(error) }),
  );
});
