import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isDeviceTable, isOffered, onDevice } from "../host/client";
import { startDevice } from "../host/device/transport";
import { languageTag } from "../lib/texts";
import { Home } from "../screens/home/Home";
import { TablePage } from "../screens/table/TablePage";
import { tables } from "../table/knownTables";
import { DeviceProgress } from "../ui/DeviceProgress";
import { UploadWait } from "../ui/UploadWait";
import { LazySection, NotOffered, sectionAt } from "./sections";

const hash = signal(location.hash);
addEventListener("hashchange", () => (hash.value = location.hash));

export function App() {
  const tag = languageTag();
  useEffect(() => void (document.documentElement.lang = tag), [tag]);
  // An effect runs after the paint, so the screen does not wait for Python.
  useEffect(() => void (onDevice.value && startDevice()), [onDevice.value]);
  return (
    <>
      <Screen />
      <DeviceProgress />
      <UploadWait />
    </>
  );
}

function Screen() {
  const [, table, game] = /^#\/table\/([\w-]+)(?:\/game\/([1-9]\d*))?/.exec(hash.value) ?? [];
  const section = sectionAt(hash.value);
  if (section && !isOffered(section)) return <NotOffered />;
  if (section) return <LazySection key={section} name={section} path={hash.value.slice(2)} />;
  // Taking a seat, in this tab or another, opens the table anew with its token.
  const token = table && !isDeviceTable(table) && tables.value.find(({ id }) => id === table)?.token;
  return table ? (
    <TablePage key={`${table} ${token} ${game}`} id={table} game={game ? Number(game) : undefined} />
  ) : (
    <Home />
  );
}
