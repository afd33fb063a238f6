/** The screen of the pupil who is signed in: who they are, their work, and how it reaches the teacher. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { settings } from "../../host/settings";
import type { Nickname } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Dialog } from "../../ui/Dialog";
import { Button } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { nameOf } from "../../lib/nicknames";
import { PairsGame } from "../pairs/PairsGame";
import { Activities } from "./Activities";
import { addPartner, enter, pupilWords } from "./entering";
import { Entrance, type Notice } from "./Entrance";
import { clearFolder, folderName, folders, keyIn, unsaved, unsentIn, type Folder } from "./folders";
import { HandIn } from "./HandIn";
import { changeSeat, classes, seat, signOut } from "./seat";
import { record, refresh, troubles } from "./sender";

const POLL_MS = 5000;

interface Props extends Notice {
  folder: Folder;
  /** The activity in the address. */
  open: string | undefined;
}

export function Desk({ folder, open, ...notice }: Props) {
  const name = folderName(folder);
  // The teacher's changes wait until the pupil is back on the list.
  const assignment = (open && seat.value?.begun) || folder.assignment;
  const partner = folders.value[seat.value?.partner ?? ""];
  const onOpen = (activity: string | null): void => {
    notice.onProblem(undefined);
    location.hash = activity ? `#/class/${folder.classId}/${activity}` : "#/class";
  };
  useLayoutEffect(
    () => changeSeat(open ? { begun: assignment ?? undefined } : { begun: undefined, partner: undefined }),
    [!open, !assignment],
  );
  useEffect(() => {
    if (open) return;
    const poll = (): void => void (document.hidden || refresh(name));
    poll();
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, [!open]);

  const pairs = open === "pairs" && assignment?.work.pairs;
  if (pairs && partner) {
    return (
      <PairsGame
        key={partner.pupil}
        settings={pairs}
        players={[folder, partner]}
        storageKey={keyIn(name, `pairs-${partner.pupil}-${assignment.version}`)}
        onMove={(player, { go, number, answer }) =>
          record(player ? folderName(partner) : name, assignment, {
            ...{ lesson: "pairs", run: go, number, try: 0, level: 1, seed: 0 },
            ...{ answer, mistake: null, orientation: null },
          })
        }
        onClose={() => onOpen(null)}
      />
    );
  }

  const body = () => {
    if (open === "hand-in" && !settings.server) return <HandIn folder={folder} onClose={() => onOpen(null)} />;
    if (pairs) {
      return (
        <div class="pupil-sheet">
          <h2>{t("pupil.partner")}</h2>
          <Entrance typed label={t("pupil.partner")} onEntry={(entry) => addPartner(folder, entry)} {...notice} />
        </div>
      );
    }
    const footer = <Footer folder={folder} onHandIn={() => onOpen("hand-in")} {...notice} />;
    if (assignment) return <Activities {...{ folder, assignment, open, onOpen }}>{footer}</Activities>;
    return (
      <>
        <NoWork folder={folder} {...notice} />
        {footer}
      </>
    );
  };
  return (
    <Section title={t("pupil.title")} back={open ? "#/class" : "#/"}>
      <div class="pupil-me" data-unsent={unsentIn(folder).length}>
        <Animal pupil={folder} />
        <Button icon="person" label={t("pupil.next")} onClick={() => nextPupil(notice)} />
      </div>
      <Warnings folder={folder} />
      {body()}
    </Section>
  );
}

function nextPupil({ onProblem }: Notice): void {
  onProblem(undefined);
  signOut();
}

function Animal({ pupil }: { pupil: Nickname }) {
  return (
    <p>
      <span aria-hidden="true">{pupil.emoji}</span>
      <span>
        <small>{t("pupil.you-are")} </small>
        <strong>{nameOf(pupil)}</strong>
      </span>
    </p>
  );
}

function Warnings({ folder }: { folder: Folder }) {
  const trouble = troubles.value[folder.token];
  if (unsaved.value.includes(folderName(folder))) return <Alert text={t("pupil.unsaved")} />;
  if (!trouble || (folder.assignment && !unsentIn(folder).length)) return null;
  return (
    <p class="pupil-warning" role="status">
      {trouble.reason === "too-many-attempts" ? pupilWords(trouble) : t("pupil.unsent")}
    </p>
  );
}

function NoWork({ folder, ...notice }: { folder: Folder } & Notice) {
  if (settings.server) {
    return (
      <p class="pupil-sheet" role="status">
        {t(folder.language ? "pupil.no-work" : "section.opening")}
      </p>
    );
  }
  const others = classes.value.some(({ id, link }) => link && id !== folder.classId);
  return (
    <div class="pupil-sheet">
      <h2>{t("pupil.now-work")}</h2>
      {others && !notice.problem && <Alert text={t("pupil.other-work")} />}
      <Entrance label={t("pupil.now-work")} onEntry={enter} {...notice} />
    </div>
  );
}

function Footer({ folder, onHandIn, problem, onProblem }: { folder: Folder; onHandIn: () => void } & Notice) {
  const [dialog, setDialog] = useState<"work" | "clear">();
  const close = (): void => {
    setDialog(undefined);
    onProblem(undefined);
  };
  const clear = (): void => {
    signOut();
    clearFolder(folderName(folder));
  };
  const unsent = unsentIn(folder).length;
  const refused = folder.answers.filter(({ state }) => state === "refused").length;
  return (
    <>
      {!settings.server && (
        <div class="pupil-buttons">
          {folder.answers.length > 0 && (
            <Button class={unsent ? "primary" : undefined} icon="open" label={t("pupil.hand-in")} onClick={onHandIn} />
          )}
          {folder.assignment && <Button icon="plus" label={t("pupil.new-work")} onClick={() => setDialog("work")} />}
        </div>
      )}
      {refused > 0 && <p class="note pupil-small">{t("pupil.refused", { count: refused })}</p>}
      <button class="pupil-clear" onClick={() => setDialog("clear")}>
        {t("pupil.clear")}
      </button>
      {dialog === "work" && (
        <Dialog title={t("pupil.new-work")} onClose={close}>
          <Entrance
            label={t("pupil.now-work")}
            onEntry={(entry) => enter(entry).then(close)}
            {...{ problem, onProblem }}
          />
        </Dialog>
      )}
      {dialog === "clear" && (
        <Dialog title={t("pupil.clear")} onClose={close}>
          <p>{t("pupil.clear-about", { name: nameOf(folder) })}</p>
          <Alert text={unsent + refused ? t("pupil.clear-unsent", { count: unsent + refused }) : undefined} />
          <div class="pupil-buttons">
            <button class="primary" onClick={close}>
              {t("pupil.clear-no")}
            </button>
            <button onClick={clear}>{t("pupil.clear-yes")}</button>
          </div>
        </Dialog>
      )}
    </>
  );
}
