/** This browser's tallest towers. */
import * as v from "valibot";
import type { StackoView } from "../../host/types";
import { mergeRule, stored } from "../../lib/storage";
import { t } from "../../lib/texts";
import type { Session } from "../../table/session";
import { blocksOf } from "./layout";

const Heights = v.record(v.string(), v.pipe(v.number(), v.finite()));

export const bestsRule = mergeRule("stacko.best", Heights, {}, (own, restored) => {
  const higher = Object.entries(restored).filter(([kind, height]) => height > (own[kind] ?? 0));
  return { ...own, ...Object.fromEntries(higher) };
});
const bests = stored(bestsRule.key, Heights, {});

/** The solo game in which a move was last taken back. Its height no longer counts. */
const undone = stored("stacko.helped", v.string(), "");
/** The game that last raised a best. It is cheered once, and not again at each new level. */
const holder = stored("stacko.best-game", v.string(), "");

function gameOf({ id, game_number }: StackoView): string {
  return `${id} ${game_number}`;
}

/** Heights compare only between towers of the same blocks and rules, built alone or built together. */
function kindOf({ options, board, seats }: StackoView): string {
  const blocks = blocksOf(board).length + Number(board.last?.to === null);
  return `${options.match} ${blocks}${seats.length > 1 ? ` ${options.mode}` : ""}`;
}

export function bestFor(view: StackoView): number | undefined {
  return bests.value[kindOf(view)];
}

export function counts(view: StackoView): boolean {
  return undone.value !== gameOf(view);
}

export function holdsBest(view: StackoView): boolean {
  return holder.value === gameOf(view) && counts(view);
}

/** Notes the height of a tower that was played at this device. True when it first beats another game's best. */
function noteHeight(view: StackoView): boolean {
  const [best, height] = [bestFor(view), view.board.levels.length];
  const built = view.version > 0 && view.moves.some((move) => !move.endsWith("!"));
  if (!built || !view.you.length || !counts(view) || height <= (best ?? 0)) return false;
  const beaten = best !== undefined && !holdsBest(view);
  bests.value = { ...bests.value, [kindOf(view)]: height };
  holder.value = gameOf(view);
  return beaten;
}

/** Keeps the bests up to date until the returned function is called. It also counts blocks laid before a reload. */
export function watchHeight(session: Session<StackoView>): () => void {
  let before = session.latest.peek();
  const stops = [
    session.latest.subscribe((view) => {
      const takenBack = gameOf(view) === gameOf(before) && view.moves.length < before.moves.length;
      before = view;
      if (!takenBack || view.seats.length > 1 || !counts(view)) return;
      undone.value = gameOf(view);
      session.flash({ title: t("stacko.undone"), detail: t("stacko.undone-why") });
    }),
    session.shown.subscribe((view) => {
      if (noteHeight(view)) session.celebrate("record", t("stacko.new-best", { count: view.board.levels.length }));
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
