/**
 * `class` is the door, or the work of the pupil who is signed in, and `class/ID/ACTIVITY` a part of that work.
 * `class/ID`, `class/card/[ID/]CODE` and `class/work/DATA` are links, which lead to `class` once they are read.
 */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { problemOf } from "../../host/client";
import type { Problem } from "../../host/types";
import { borrowLanguage, t } from "../../lib/texts";
import { Section } from "../../ui/Section";
import { Desk } from "./Desk";
import { Door } from "./Door";
import { arrive, entryOf } from "./entering";
import { changeFolder, folderName, folders, type Folder } from "./folders";
import "./pupil.css";
import { adoptListedPupils } from "./released";
import { classes, seat, signOut, signOutIfIdle, sitDown, touchSeat } from "./seat";
import { checkForLosses, isLockedOut, refresh, troubles } from "./sender";

const IDLE_CHECK_MS = 5000;
const LOSS_CHECK_MS = 15_000;

/** Returns whether a pupil from an earlier release was at the device, in the class of this address. */
function start(path: string): boolean {
  signOutIfIdle();
  const id = path.split("/")[1];
  const listed = adoptListedPupils().find((name) => !id || folders.peek()[name]?.classId === id);
  if (listed) sitDown(listed);
  for (const name of Object.keys(folders.peek())) void refresh(name);
  return listed !== undefined;
}

function useIdleWatch(): void {
  useEffect(() => {
    const timer = setInterval(signOutIfIdle, IDLE_CHECK_MS);
    const touches = ["pointerdown", "keydown"];
    for (const name of touches) addEventListener(name, touchSeat, true);
    document.addEventListener("visibilitychange", signOutIfIdle);
    return () => {
      clearInterval(timer);
      for (const name of touches) removeEventListener(name, touchSeat, true);
      document.removeEventListener("visibilitychange", signOutIfIdle);
    };
  }, []);
}

function useClassLanguage(folder: Folder | undefined): void {
  const name = folder && folderName(folder);
  const wanted = folder?.ownLanguage ?? folder?.language ?? classes.value[0]?.language;
  useLayoutEffect(() => {
    if (!wanted) return;
    return borrowLanguage(wanted, (ownLanguage) => name && changeFolder(name, (kept) => ({ ...kept, ownLanguage })));
  }, [name, wanted]);
}

export function Page({ path }: { path: string }) {
  const [listedAt] = useState(() => (start(path) ? path : undefined));
  const [opening, setOpening] = useState(0);
  const [problem, setProblem] = useState<Problem>();
  const entry = entryOf(path);
  const folder = folders.value[seat.value?.folder ?? ""];
  const trouble = folder && troubles.value[folder.token];
  useIdleWatch();
  useEffect(() => {
    const timer = setInterval(() => void checkForLosses(), LOSS_CHECK_MS);
    return () => clearInterval(timer);
  }, []);
  useClassLanguage(folder);

  useLayoutEffect(() => {
    if (!entry) return;
    location.replace("#/class");
    // A pupil from an earlier release has no card to show.
    if (path === listedAt && folder && !folder.assignment) return;
    setProblem(undefined);
    setOpening((count) => count + 1);
    void arrive(entry, setProblem)
      .then(
        () => setProblem(undefined),
        (error: unknown) => setProblem(problemOf(error)),
      )
      .finally(() => setOpening((count) => count - 1));
  }, [path]);

  // Whoever signs in next starts at the list, and not in the last pupil's activity.
  useLayoutEffect(() => {
    if (!folder && !entry && path !== "class") location.replace("#/class");
  }, [!folder, path]);

  useLayoutEffect(() => {
    if (!isLockedOut(trouble)) return;
    setProblem(trouble);
    signOut();
  }, [trouble]);

  if (entry || (opening && !problem)) {
    return (
      <Section title={t("pupil.title")}>
        <p role="status">{t("section.opening")}</p>
      </Section>
    );
  }
  const [, id, activity] = path.split("/");
  const notice = { problem, onProblem: setProblem };
  if (!folder) return <Door {...notice} />;
  return (
    <Desk key={folderName(folder)} folder={folder} open={id === folder.classId ? activity : undefined} {...notice} />
  );
}
