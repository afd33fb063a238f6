import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isDeviceTable } from "../host/client";
import { languageTag } from "../lib/texts";
import { Home } from "../screens/home/Home";
import { TablePage } from "../screens/table/TablePage";
import { tables } from "../table/knownTables";
import { LazySection, sectionAt } from "./sections";

const hash = signal(location.hash);
addEventListener("hashchange", () => (hash.value = location.hash));

export function App() {
  const tag = languageTag();
  useEffect(() => void (document.documentElement.lang = tag), [tag]);
  const table = /^#\/table\/([\w-]+)/.exec(hash.value)?.[1];
  const section = sectionAt(hash.value);
  if (section) return <LazySection key={section} name={section} path={hash.value.slice(2)} />;
  // Taking a seat, in this tab or another, opens the table anew with its token.
  const token = table && !isDeviceTable(table) && tables.value.find(({ id }) => id === table)?.token;
  return table ? <TablePage key={`${table} ${token}`} id={table} /> : <Home />;
}
