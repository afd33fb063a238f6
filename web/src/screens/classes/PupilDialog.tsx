/** One pupil's switches and card, and the ways to take them out of the class. */
import { useRef, useState } from "preact/hooks";
import { problemOf } from "../../host/client";
import { settings } from "../../host/settings";
import { erasePupil, replaceCard, setOwnSwitches, setRemoved } from "../../host/teaching";
import type { Nickname, Roster, Switches } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { useRequest } from "../../ui/useRequest";
import { DEFAULT_SWITCHES } from "../learn/lessons";
import { SwitchesForm } from "../learn/Switches";
import { ConfirmButton } from "./ConfirmButton";
import { markChanged, setNames } from "./taught";
import type { ClassProps } from "./useOverview";
import { labelled, teacherWords } from "./words";

const PRESETS = {
  easier: { flat: true, side: "picture", compass: true, fixed_camera: true, tasks: 4 },
  usual: null,
  harder: { flat: false, side: "words", compass: false, fixed_camera: false, tasks: 8 },
} satisfies Record<string, Switches | null>;
const NAMES = ["easier", "usual", "harder"] as const;

export function difficultyOf(switches: Switches | null): (typeof NAMES)[number] | "own" {
  const keys = Object.keys(DEFAULT_SWITCHES) as (keyof Switches)[];
  return NAMES.find((name) => keys.every((key) => PRESETS[name]?.[key] === switches?.[key])) ?? "own";
}

export function PupilDialog(props: ClassProps & { pupil: Roster["pupils"][number]; onClose: () => void }) {
  const { mine, roster, show, pupil, onClose } = props;
  const { number } = pupil;
  const { request, error, setError } = useRequest(teacherWords);
  const [wanted, setWanted] = useState<Switches | null>();
  const sending = useRef(Promise.resolve());
  const switches = wanted === undefined ? pupil.switches : wanted;
  const difficulty = difficultyOf(switches);
  const name = labelled(pupil, mine.labels[number]);

  /** Quick changes are shown at once, and sent one after another. */
  function choose(to: Switches | null): void {
    setWanted(to);
    setError(undefined);
    sending.current = sending.current
      .then(() => setOwnSwitches(mine, number, to))
      .then(show, (failure: unknown) => {
        setWanted(undefined);
        setError(teacherWords(problemOf(failure)));
      });
  }

  async function replace(): Promise<void> {
    show(await replaceCard(mine, number));
    markChanged(mine.id);
    location.hash = `#/teach/${mine.id}/cards/${number}`;
  }

  async function remove(): Promise<void> {
    show(await setRemoved(mine, number, true));
    markChanged(mine.id);
    onClose();
  }

  return (
    <Dialog title={`${pupil.emoji} ${name}`} onClose={onClose}>
      <Choice
        label={t("teach.pupil.difficulty")}
        value={difficulty}
        choices={NAMES.map((value) => ({ value, label: t(`teach.pupil.${value}`) }))}
        note={t(`teach.pupil.${difficulty}.note`)}
        onChange={(to) => to !== "own" && choose(PRESETS[to])}
      />
      <details class="teach-details">
        <summary>{t("teach.pupil.switches")}</summary>
        <SwitchesForm
          switches={switches ?? roster.assignments[(roster.current ?? 0) - 1]?.switches ?? DEFAULT_SWITCHES}
          onChange={choose}
        />
      </details>
      {!settings.server && <p class="note">{t("teach.show.again")}</p>}
      {pupil.card && (
        <div class="class-bar">
          <a class="button" href={`#/teach/${mine.id}/cards/${number}`}>
            <Icon name="print" /> {t("teach.cards.one")}
          </a>
          <ConfirmButton
            label={t("teach.pupil.replace")}
            warning={t("teach.pupil.replace-sure", { name })}
            words={teacherWords}
            onConfirm={replace}
          />
        </div>
      )}
      <div class="class-bar">
        <button onClick={() => request(remove)}>{t("class.remove")}</button>
        <EraseButton {...props} />
      </div>
      <p class="note">{t("teach.pupil.remove-note")}</p>
      <Alert text={error} />
    </Dialog>
  );
}

export function EraseButton({ mine, show, pupil }: ClassProps & { pupil: Nickname }) {
  async function erase(): Promise<void> {
    await erasePupil(mine, pupil.number);
    setNames(mine.id, { [pupil.number]: "" });
    show();
  }
  const warning = t("teach.pupil.erase-sure", { name: labelled(pupil, mine.labels[pupil.number]) });
  return <ConfirmButton label={t("teach.pupil.erase")} warning={warning} words={teacherWords} onConfirm={erase} />;
}
