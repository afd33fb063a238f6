/** This browser's tallest towers, built alone. */
import * as v from "valibot";
import type { StackoView } from "../../../host/types";
import { mergeRule, stored } from "../../../lib/storage";
import type { Session } from "../../../table/session";

const Heights = v.record(v.string(), v.pipe(v.number(), v.finite()));

export const bestsRule = mergeRule("stacko.best", Heights, {}, (own, restored) => {
  const higher = Object.entries(restored).filter(([kind, height]) => height > (own[kind] ?? 0));
  return { ...own, ...Object.fromEntries(higher) };
});
const bests = stored(bestsRule.key, Heights, {});

/** The solo game in which a move was last taken back. Its height no longer counts. */
const helped = stored("stacko.helped", v.string(), "");

function gameOf({ id, game_number }: StackoView): string {
  return `${id} ${game_number}`;
}

export function watchForTakeBacks({ latest }: Session<StackoView>): () => void {
  let before = latest.peek();
  return latest.subscribe((view) => {
    const undone = gameOf(view) === gameOf(before) && view.moves.length < before.moves.length;
    if (undone && view.seats.length === 1) helped.value = gameOf(view);
    before = view;
  });
}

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
  if (view.seats.length > 1 || view.over || helped.value === gameOf(view) || height <= (best ?? 0)) return false;
  bests.value = { ...bests.value, [kindOf(view)]: height };
  return best !== undefined;
}
