import type { StackoView } from "../../host/types";
import { t } from "../../lib/texts";
import { Face } from "./Face";
import { demandText } from "./words";

/** What the next block must be, in faces and in words, and which way play goes. */
export function Demand({ view }: { view: StackoView }) {
  const { demand, direction } = view.board;
  const { colour, number, symbol, owed, lapsed } = demand;
  const sign = owed ? null : (number ?? symbol);
  const way = t(direction > 0 ? "stacko.clockwise" : "stacko.anticlockwise");
  return (
    <div class="stacko-demand">
      {colour && !lapsed && (
        <span class="faces">
          <Face face={colour} />
          {owed === 2 && <Face face={colour} />}
          {sign && <Face face={`*${sign}`} />}
        </span>
      )}
      <p>
        <span class="note">{t("stacko.needed")}</span> <strong>{demandText(demand)}</strong>
      </p>
      {view.seats.length > 2 && <span class="note way">{way}</span>}
    </div>
  );
}
