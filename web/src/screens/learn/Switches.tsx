/** The form for the switches that shape a lesson's tasks. */
import { useState } from "preact/hooks";
import type { Switches } from "../../host/types";
import { t } from "../../lib/texts";
import { Toggle } from "../../ui/Settings";

const LENGTHS = [2, 4, 6, 8, 12, 16, 24, 40];

export function SwitchesForm({ switches, onChange }: { switches: Switches; onChange: (switches: Switches) => void }) {
  const { flat, side, compass, fixed_camera, tasks } = switches;
  const [first] = useState(tasks);
  const lengths = [...new Set([...LENGTHS, first, tasks])].sort((a, b) => a - b);
  const change = (part: Partial<Switches>): void => onChange({ ...switches, ...part });
  const flag = (label: string, on: boolean, flipped: Partial<Switches>) => (
    <Toggle label={label} on={on} onChange={() => change(flipped)} />
  );
  return (
    <>
      {flag(t("learn.switch.flat"), flat, { flat: !flat })}
      {flag(t("learn.switch.side"), side === "picture", { side: side === "picture" ? "words" : "picture" })}
      {flag(t("learn.switch.compass"), compass, { compass: !compass })}
      {flag(t("learn.switch.camera"), fixed_camera, { fixed_camera: !fixed_camera })}
      <label class="switch">
        {t("learn.switch.tasks")}
        <select value={tasks} onChange={(event) => change({ tasks: Number(event.currentTarget.value) })}>
          {lengths.map((length) => (
            <option key={length} value={length}>
              {length}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
