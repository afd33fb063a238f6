/** Fetches a file that the server makes, and saves it. */
import { ApiError } from "../api/client";
import type { Problem } from "../api/types";
import { saveFile } from "../app/saving";

export type Query = Record<string, string | number | boolean | string[]>;

/** Gives the file's name. Unlike a plain link, this keeps a refusal on the page. */
export async function download(path: string, query: Query, body?: object): Promise<string> {
  const pairs = Object.entries(query).flatMap(([key, value]) => [value].flat().map((each) => [key, String(each)]));
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(`api/${path}?${new URLSearchParams(pairs)}`, post);
  if (!answer.ok) throw new ApiError(answer.status, (await answer.json()) as Problem);
  const name = /filename="(.+)"/.exec(answer.headers.get("Content-Disposition") ?? "")?.[1] ?? "angles";
  saveFile(name, await answer.blob());
  return name;
}

/** The seed as typed, or a new one that is short enough to copy from a sheet. */
export function seedOf(typed: string): string {
  return typed.trim() || String(1 + Math.floor(Math.random() * 999_999));
}
