/** The routes that make files to print. Each function saves its file, and returns the file's name. */
import { saveFile } from "../lib/saving";
import { transportFor } from "./client";

export type Query = Record<string, string | number | boolean | string[]>;

/** A plain link would leave the page if the request were refused. */
async function save(route: string, query: Query, body?: object): Promise<string> {
  const pairs = Object.entries(query).flatMap(([key, value]) => [value].flat().map((each) => [key, String(each)]));
  const path = `${route}?${new URLSearchParams(pairs)}`;
  const file = await transportFor(path).file({ method: body ? "POST" : "GET", path, body });
  saveFile(file.name, file);
  return file.name;
}

export function download(what: "kit" | "block" | "worksheet" | "plan", query: Query, body?: object): Promise<string> {
  return save(`print/${what}`, query, body);
}

export function downloadTablePlan(id: string, query: Query): Promise<string> {
  return save(`tables/${encodeURIComponent(id)}/plan`, query);
}
