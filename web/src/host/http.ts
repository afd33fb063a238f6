/** The transport to a Teeter server. Its URLs are relative, so the page also works under a sub-path. */
import { signal } from "@preact/signals";
import { delay } from "../lib/sleep";
import { TableSocket } from "./socket";
import { ApiError, type HostRequest, type Transport } from "./transport";
import type { Problem } from "./types";

/** A request that takes longer than this has lost its connection. A large body gets more time. */
const TIMEOUT_MS = { usual: 8000, perKilobyte: 50 };
const UPLOAD_AGAIN_MS = 3000;

/** How many uploads are waiting for a place on the server. */
export const uploadsWaiting = signal(0);

function abortedAfter(ms: number, sooner?: AbortSignal): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  sooner?.addEventListener("abort", () => controller.abort());
  return controller.signal;
}

/** The page's own address may hold a proxy's name and password, which `fetch` refuses. */
function urlOf(path: string): string {
  return Object.assign(new URL(`api/${path}`, document.baseURI), { username: "", password: "" }).href;
}

async function sendOnce({ method, path, token, body, ...more }: HostRequest, timeoutMs?: number): Promise<Response> {
  // `Authorization` is left to the browser, for a proxy that asks for a password.
  const headers: Record<string, string> = token ? { "Teeter-Token": token } : {};
  if (body) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  const sent = body instanceof Blob ? body : body && new Blob([JSON.stringify(body)]);
  const uploadMs = Math.ceil(((sent?.size ?? 0) / 1000) * TIMEOUT_MS.perKilobyte);
  const late = timeoutMs ? abortedAfter(timeoutMs + uploadMs, more.signal) : more.signal;
  const answer = await fetch(urlOf(path), { method, headers, body: sent, signal: late, cache: "no-store" });
  if (answer.ok) return answer;
  const { status, statusText } = answer;
  if (answer.headers.get("Content-Type")?.includes("json")) throw new ApiError((await answer.json()) as Problem);
  // The server's errors are JSON, so this one comes from a proxy.
  throw new ApiError({ reason: status >= 500 ? "offline" : "proxy", message: `HTTP ${status} ${statusText}` });
}

/** An upload that finds no place has changed nothing. It is sent again for as long as the person stays on this screen. */
async function send(request: HostRequest, timeoutMs?: number): Promise<Response> {
  const screen = location.hash;
  let waiting = false;
  try {
    for (;;) {
      try {
        return await sendOnce(request, timeoutMs);
      } catch (error) {
        if (!(error instanceof ApiError && error.problem.reason === "too-many-uploads")) throw error;
        if (!waiting) uploadsWaiting.value++;
        waiting = true;
        await delay(UPLOAD_AGAIN_MS * (1 + Math.random()));
        if (location.hash !== screen) throw error;
      }
    }
  } finally {
    if (waiting) uploadsWaiting.value--;
  }
}

export const http: Transport = {
  request: async (request): Promise<unknown> => (await send(request, request.timeoutMs ?? TIMEOUT_MS.usual)).json(),
  async file(request) {
    const answer = await send(request, request.timeoutMs);
    const name = /filename="(.+)"/.exec(answer.headers.get("Content-Disposition") ?? "")?.[1] ?? "angles";
    const content = await answer.blob();
    return new File([content], name, { type: content.type });
  },
  watch(table, token, listener) {
    const url = urlOf(`tables/${encodeURIComponent(table)}/live`);
    return new TableSocket(url.replace(/^http/, "ws"), token, listener);
  },
};
