/** This browser's tallest towers, built alone. */
import type { StackoView } from "../../api/types";
import { stored } from "../../app/storage";

const bests = stored<Record<string, number>>("stacko.best", {});

/** Heights compare only between towers of the same blocks and rules. */
function kindOf({ options, board }: StackoView): string {
  return `${options.match} ${board.hands?.thickness.length}`;
}

export function bestFor(view: StackoView): number | undefined {
  return bests.value[kindOf(view)];
}

/** Notes a tower that was just built higher. True if it beats an earlier best. */
export function noteHeight(view: StackoView): boolean {
  const [best, height] = [bestFor(view), view.board.levels.length];
  if (view.seats.length > 1 || view.over || height <= (best ?? 0)) return false;
  bests.value = { ...bests.value, [kindOf(view)]: height };
  return best !== undefined;
}
