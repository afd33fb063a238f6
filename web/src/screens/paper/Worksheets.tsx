import { useState } from "preact/hooks";
import { download, type Query } from "../../host/print";
import type { Lesson } from "../../host/types";
import { t } from "../../lib/texts";
import { Choice } from "../../ui/Choice";
import { DEFAULT_SWITCHES, LESSONS, MOST_TASKS } from "../learn/lessons";
import { SheetPicture } from "./pictures";
import { NumberField, PrintForm, SeedField, seedOf } from "./PrintForm";

const LEVELS = ["1", "2", "3"].map((value) => ({ value, label: value }));
const SIDES = ["words", "picture"] as const;
const TOGGLES = { flat: "print.flat", compass: "print.compass", fixed_camera: "print.fixed-camera" } as const;

function Tick({ label, on, onChange }: { label: string; on: boolean; onChange: () => void }) {
  return (
    <label class="paper-tick">
      <input type="checkbox" checked={on} onChange={onChange} />
      {label}
    </label>
  );
}

export function Worksheets({ common }: { common: Query }) {
  const [lessons, setLessons] = useState<Lesson[]>([...LESSONS]);
  const [level, setLevel] = useState("1");
  const [switches, setSwitches] = useState(DEFAULT_SWITCHES);
  const [tasks, setTasks] = useState(String(DEFAULT_SWITCHES.tasks));
  const [seed, setSeed] = useState("");
  const toggle = (lesson: Lesson): void =>
    setLessons(LESSONS.filter((each) => lessons.includes(each) !== (each === lesson)));

  return (
    <PrintForm
      name="sheet"
      picture={<SheetPicture />}
      make={() =>
        lessons.length
          ? download("worksheet", { ...common, ...switches, tasks, level, lesson: lessons, seed: seedOf(seed) })
          : Promise.resolve({ refused: t("print.no-lesson") })
      }
    >
      <fieldset class="paper-lessons">
        <legend>{t("print.lessons")}</legend>
        {LESSONS.map((each) => (
          <Tick
            key={each}
            label={t(`learn.lesson.${each}`)}
            on={lessons.includes(each)}
            onChange={() => toggle(each)}
          />
        ))}
      </fieldset>
      <Choice label={t("print.level")} value={level} choices={LEVELS} onChange={setLevel} />
      {/* A field that is refused has to show, or the browser cannot say why. */}
      <details onInvalidCapture={(event) => (event.currentTarget.open = true)}>
        <summary>{t("print.more")}</summary>
        <div class="paper-body">
          <NumberField label={t("print.tasks")} min={1} max={MOST_TASKS} value={tasks} onChange={setTasks} />
          <Choice
            label={t("print.side")}
            value={switches.side}
            choices={SIDES.map((value) => ({ value, label: t(`print.side.${value}`) }))}
            onChange={(side) => setSwitches({ ...switches, side })}
          />
          <div>
            {(Object.keys(TOGGLES) as (keyof typeof TOGGLES)[]).map((name) => (
              <Tick
                key={name}
                label={t(TOGGLES[name])}
                on={switches[name]}
                onChange={() => setSwitches({ ...switches, [name]: !switches[name] })}
              />
            ))}
          </div>
          <SeedField value={seed} onChange={setSeed} />
        </div>
      </details>
    </PrintForm>
  );
}
