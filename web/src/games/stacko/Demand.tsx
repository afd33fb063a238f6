import type { StackoView } from "../../host/types";
import { t } from "../../lib/texts";
import { Face } from "./Face";
import { demandText } from "./words";

/** What the next block must be, as faces on the stage. The sentence over the stage says it in words. */
export function Demand({ view }: { view: StackoView }) {
  const { demand, direction } = view.board;
  const { colour, number, symbol, owed, lapsed } = demand;
  const sign = owed ? null : (number ?? symbol);
  if (view.over) return null;
  return (
    <>
      {colour && !lapsed && (
        <div class="stacko-demand" role="img" aria-label={t("stacko.needed", { demand: demandText(demand) })}>
          <Face face={colour} />
          {owed === 2 && ["+", <Face key="second" face={colour} />]}
          {sign && [t("stacko.or"), <Face key="sign" face={`*${sign}`} />]}
        </div>
      )}
      {view.seats.length > 2 && <p class="unseen">{t(direction > 0 ? "stacko.clockwise" : "stacko.anticlockwise")}</p>}
    </>
  );
}
