/** The form for a new assignment, or for a change to one. */
import { useState } from "preact/hooks";
import * as v from "valibot";
import { assign } from "../../host/teaching";
import type { Pairs, Work } from "../../host/types";
import { stored } from "../../lib/storage";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { OptionChoice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { useRequest } from "../../ui/useRequest";
import { DEFAULT_SWITCHES, LESSONS, StoredSwitches } from "../learn/lessons";
import { SwitchesForm } from "../learn/Switches";
import type { ClassProps } from "./useOverview";
import { activityName, teacherWords, workTitle } from "./words";

const DEFAULT_PAIRS: Pairs = { by_the_book: true, floors: 3, side: "words", hand: "spread" };

/** The last new assignment is the likeliest next one. */
const lastLessons = stored("classes.lessons", v.array(v.picklist(LESSONS)), LESSONS.slice(0, 3));
const lastSwitches = stored("classes.switches", StoredSwitches, DEFAULT_SWITCHES);

export function WorkDialog({
  mine,
  roster,
  show,
  number,
  onClose,
}: ClassProps & { number: number; onClose: () => void }) {
  const [before] = useState(roster.assignments[number - 1]);
  const [work, setWork] = useState<Work>(
    before ?? { lessons: lastLessons.value, switches: lastSwitches.value, check: false, pairs: null, week: null },
  );
  const { request, error, setError } = useRequest(teacherWords);
  const change = (changes: Partial<Work>): void => setWork({ ...work, ...changes });
  const { lessons, switches, check, pairs } = work;

  function save(give: boolean): void {
    if (!lessons.length && !check && !pairs) return setError(t("teach.work.empty"));
    request(async () => {
      show(await assign(mine, number, work, give));
      if (!before) [lastLessons.value, lastSwitches.value] = [lessons, switches];
      onClose();
    });
  }

  return (
    <Dialog wide title={before ? workTitle(before, number) : t("teach.work.new")} onClose={onClose}>
      <div class="teach-columns">
        <fieldset class="class-lessons">
          <legend>{t("class.lessons")}</legend>
          {LESSONS.map((lesson) => (
            <Tick
              key={lesson}
              value={lesson}
              title={t(`learn.lesson.${lesson}`)}
              about={t(`learn.about.${lesson}`)}
              on={lessons.includes(lesson)}
              onChange={() =>
                change({ lessons: LESSONS.filter((each) => lessons.includes(each) !== (each === lesson)) })
              }
            />
          ))}
          <p class="note">{t("class.no-reading")}</p>
        </fieldset>
        <div class="teach-stack">
          {lessons.length > 0 && <SwitchesForm switches={switches} onChange={(to) => change({ switches: to })} />}
          <Tick
            value="check"
            title={activityName("check")}
            about={t("teach.work.check-about")}
            on={check}
            onChange={() => change({ check: !check })}
          />
          <Tick
            value="pairs"
            title={activityName("pairs")}
            about={t("teach.work.pairs-about")}
            on={pairs !== null}
            onChange={() => change({ pairs: pairs ? null : DEFAULT_PAIRS })}
          />
          {pairs && <PairsForm pairs={pairs} onChange={(changes) => change({ pairs: { ...pairs, ...changes } })} />}
        </div>
      </div>
      {before && <p class="note">{t("teach.work.kept")}</p>}
      <Alert text={error} />
      <div class="class-bar">
        {number !== roster.current && (
          <button class="primary" onClick={() => save(true)}>
            {t("teach.work.save-give")}
          </button>
        )}
        <button class={number === roster.current ? "primary" : undefined} onClick={() => save(false)}>
          {t("teach.work.save")}
        </button>
      </div>
    </Dialog>
  );
}

function Tick(props: { value: string; title: string; about: string; on: boolean; onChange: () => void }) {
  return (
    <label class="teach-tick">
      <input type="checkbox" value={props.value} checked={props.on} onChange={props.onChange} />
      <span>
        <strong>{props.title}</strong> <span class="note">{props.about}</span>
      </span>
    </label>
  );
}

function PairsForm({ pairs, onChange }: { pairs: Pairs; onChange: (changes: Partial<Pairs>) => void }) {
  return (
    <>
      <OptionChoice
        name="style"
        values={["guided", "book"]}
        value={pairs.by_the_book ? "book" : "guided"}
        onChange={(style) => onChange({ by_the_book: style === "book" })}
      />
      <OptionChoice
        name="floors"
        values={["3", "4", "5", "6"]}
        value={String(pairs.floors)}
        onChange={(floors) => onChange({ floors: Number(floors) })}
      />
      <OptionChoice
        name="side"
        values={["words", "picture"]}
        value={pairs.side}
        onChange={(side) => onChange({ side })}
      />
      <OptionChoice
        name="hand"
        values={["spread", "pile"]}
        value={pairs.hand}
        onChange={(hand) => onChange({ hand })}
      />
    </>
  );
}
