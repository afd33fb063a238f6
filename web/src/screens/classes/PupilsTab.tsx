/** A class's pupils: their names, those who were removed, and the way to add more. */
import { useRef, useState } from "preact/hooks";
import { addPupils, setRemoved } from "../../host/teaching";
import { languageTag, t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Dialog } from "../../ui/Dialog";
import { Button, Icon, IconButton } from "../../ui/Icon";
import { useRequest } from "../../ui/useRequest";
import { Name } from "./Name";
import { LONGEST_NAME } from "./names";
import { namesDraft, NamesForm } from "./NamesForm";
import { difficultyOf, EraseButton, PupilDialog } from "./PupilDialog";
import { markChanged, setNames } from "./taught";
import type { ClassProps } from "./useOverview";
import { nameOf } from "../../lib/nicknames";
import { labelled, teacherWords } from "./words";

export function PupilsTab(props: ClassProps) {
  const { mine, roster } = props;
  const [adding, setAdding] = useState(false);
  const [chosen, setChosen] = useState<number>();
  const pupil = roster.pupils.find(({ number }) => number === chosen);
  return (
    <>
      {roster.removed.length > 0 && <Removed {...props} />}
      <section class="class-card">
        <div class="class-bar">
          <a class="button primary" href={`#/teach/${mine.id}/cards`}>
            <Icon name="print" /> {t("teach.cards.all")}
          </a>
          <Button icon="plus" label={t("teach.pupils.add")} onClick={() => setAdding(true)} />
          <p class="note">{t("teach.pupils.count", { count: roster.pupils.length })}</p>
        </div>
        <ul class="teach-pupils">
          {roster.pupils.map((each) => (
            <li key={each.number}>
              <span>
                <Name pupil={each} />
                {each.switches && <small>{t(`teach.pupil.${difficultyOf(each.switches)}`)}</small>}
              </span>
              <input
                type="text"
                aria-label={t("teach.pupils.name-of", { name: nameOf(each) })}
                maxLength={LONGEST_NAME}
                value={mine.labels[each.number] ?? ""}
                onInput={(event) => setNames(mine.id, { [each.number]: event.currentTarget.value })}
              />
              <IconButton
                icon="sliders"
                label={t("teach.pupils.more", { name: labelled(each, mine.labels[each.number]) })}
                onClick={() => setChosen(each.number)}
              />
            </li>
          ))}
        </ul>
      </section>
      {adding && <AddDialog {...props} onClose={() => setAdding(false)} />}
      {pupil && <PupilDialog {...props} pupil={pupil} onClose={() => setChosen(undefined)} />}
    </>
  );
}

function AddDialog({ mine, roster, show, onClose }: ClassProps & { onClose: () => void }) {
  // A second try asks for the same numbers, in case only the answer to the first was lost.
  const last = useRef<number>(null);
  async function add(names: string[]): Promise<void> {
    const after = (last.current ??= roster.joined);
    const changed = await addPupils(mine, after + names.length);
    setNames(mine.id, Object.fromEntries(names.map((name, index) => [after + index + 1, name])));
    show(changed);
    onClose();
  }
  const [draft] = useState(namesDraft);
  const taken = roster.pupils.map(({ number }) => mine.labels[number] ?? "");
  return (
    <Dialog title={t("teach.pupils.add")} onClose={onClose}>
      <NamesForm draft={draft} taken={taken} submit={t("teach.pupils.add-these")} onSubmit={add} />
    </Dialog>
  );
}

function Removed(props: ClassProps) {
  const { mine, roster, show } = props;
  const { request, error } = useRequest(teacherWords);
  async function bringBack(number: number): Promise<void> {
    show(await setRemoved(mine, number, false));
    markChanged(mine.id);
  }
  return (
    <section class="class-card">
      <h2>{t("teach.removed")}</h2>
      {roster.removed.map((pupil) => (
        <div key={pupil.number} class="class-bar teach-reminder">
          <p>
            <strong>{labelled(pupil, mine.labels[pupil.number])}</strong>{" "}
            {t("teach.removed.until", {
              date: new Date(pupil.until * 1000).toLocaleDateString(languageTag(), { dateStyle: "long" }),
            })}
          </p>
          <Button icon="undo" label={t("teach.removed.undo")} onClick={() => request(() => bringBack(pupil.number))} />
          <EraseButton {...props} pupil={pupil} />
        </div>
      ))}
      <Alert text={error} />
    </section>
  );
}
