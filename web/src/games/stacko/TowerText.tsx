import type { StackoView } from "../../host/types";
import { t } from "../../lib/texts";
import { blockAt, levelsDown, SLOTS, type Place } from "./layout";
import { faceName, shownFace, slotName } from "./words";

/** The tower for screen readers. */
export function TowerText({ view }: { view: StackoView }) {
  const describe = (place: Place): string => {
    const block = blockAt(view.board, place);
    const face = block && shownFace(view, block.face);
    return `${slotName(place)}: ${face ? faceName(face) : t(block ? "stacko.block" : "stacko.gap")}`;
  };
  return (
    <ul class="unseen" aria-label={t("stacko.tower")}>
      {levelsDown(view.board.levels.length).map((level) => (
        <li key={level}>
          {t("stacko.level", { level })}. {SLOTS.map((slot) => describe({ level, slot })).join("; ")}
        </li>
      ))}
    </ul>
  );
}
