import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Home } from "../home/Home";
import { TablePage } from "../table/TablePage";
import { languageTag } from "./texts";

const hash = signal(location.hash);
addEventListener("hashchange", () => (hash.value = location.hash));

export function App(): JSX.Element {
  const tag = languageTag();
  useEffect(() => void (document.documentElement.lang = tag), [tag]);
  const table = /^#\/table\/([\w-]+)/.exec(hash.value)?.[1];
  return table ? <TablePage key={table} id={table} /> : <Home />;
}
