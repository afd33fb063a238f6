/** The routes that make files to print. Each function saves its file, and returns the file's name. */
import { saveFile } from "../lib/saving";
import { delay } from "../lib/sleep";
import { problemOf, transportFor } from "./client";
import { settings } from "./settings";
import type { HostRequest } from "./transport";

export type Query = Record<string, string | number | boolean | string[]>;

const RETRY_MS = 2000;
/** A connection that is lost after this long was probably cut by a proxy, while the file waited in a queue. */
const CUT_MS = 20_000;

/** Asks again for as long as the server is only busy. */
async function fetchFile(request: HostRequest): Promise<File> {
  for (;;) {
    const start = Date.now();
    try {
      return await transportFor(request.path).file(request);
    } catch (error) {
      const { reason } = problemOf(error);
      const cut = reason === "offline" && Date.now() - start > CUT_MS;
      if (!cut && reason !== "too-many-requests" && reason !== "search-lost") throw error;
      await delay(RETRY_MS);
    }
  }
}

/** A plain link would leave the page if the request were refused. */
async function save(route: string, query: Query, body?: object): Promise<string> {
  const pairs = Object.entries(query).flatMap(([key, value]) => [value].flat().map((each) => [key, String(each)]));
  const path = `${route}?${new URLSearchParams(pairs)}`;
  const file = await fetchFile({ method: body ? "POST" : "GET", path, body });
  saveFile(file.name, file);
  return file.name;
}

export function download(what: "kit" | "block" | "worksheet" | "plan", query: Query, body?: object): Promise<string> {
  return save(`print/${what}`, query, body);
}

export function downloadTablePlan(id: string, query: Query): Promise<string> {
  return save(`tables/${encodeURIComponent(id)}/plan`, query);
}

/** Saves one of the static site's ready files, or returns null. A link would not pass through the service worker. */
export async function downloadReady(name: string): Promise<string | null> {
  const address = settings.prints?.[name];
  try {
    const answer = address ? await fetch(address) : null;
    if (!answer?.ok) return null;
    saveFile(name, await answer.blob());
    return name;
  } catch {
    return null;
  }
}
