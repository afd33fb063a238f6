import type { StackoView } from "../../host/types";
import { flat } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { runsWasm } from "../../lib/wasm";
import type { Game } from "../../table/game";
import { partsOf, placeOf } from "./layout";
import { towerBoxes } from "./pictures";
import { Rules } from "./Rules";
import { blockName, faceAt, faceName, facesMoved } from "./words";

/** Why this device cannot play by hand, as the texts name it. */
const hindrance = (): string | undefined => (!runsWasm ? "old" : flat.value ? "flat" : undefined);

export const stacko: Game<StackoView> = {
  name: "stacko",
  art: towerBoxes(["BRY", "G.R", "YBG", ".R.", "GYB", "RBY", "B.G", "YGR", "R.."], { level: 5, slot: 0, by: 1.5 }),
  Rules,

  mostSeats: 10,
  leastSeats: ({ mode }) => (mode === "steady" ? 2 : 1),
  options: { mode: ["hands", "steady"], match: ["standard", "symbols", "off"] },
  extraOptions: ({ match }) => ({ ...(match === "off" && { levels: ["15", "18"] }) }),
  forcedOptions: () => ({ ...(hindrance() && { mode: "steady" }) }),
  hostOptions: ({ levels, ...rest }) => (levels && rest.match === "off" ? { ...rest, levels: Number(levels) } : rest),
  otherMode: ({ mode }) => (hindrance() ? undefined : mode === "hands" ? "steady" : "hands"),

  moveLabels: (view) => facesMoved(view).map(faceName),
  moveName(view, move) {
    const face = faceName(faceAt(view, placeOf(move)));
    return face ? `${face} (${move})` : move;
  },
  moveWords(view, move) {
    const { from, to, call } = partsOf(move, view.board);
    return [
      t("coach.take", { block: blockName(faceAt(view, from), from) }),
      // Where both sides are free, they are equally good.
      ...(to ? [t(to.slot === "b" ? "coach.lay.middle" : "coach.lay.side")] : []),
      ...(call ? [t("coach.call", { colour: t(`stacko.colour.${call}`) })] : []),
    ].join(" ");
  },
  partialHint: (_, move) => t("puzzle.hint.level", { level: placeOf(move).level }),
  hintTerms({ reason, params: { colour, number } }) {
    const kind = colour ? (number ? "either" : "colour") : number ? "number" : "any";
    const blocks = t(`coach.blocks.${kind}`, { colours: t(`stacko.colours.${colour}`), number: number ?? "" });
    // Pulling the tower down is a move too, so the only move that the coach finds is the only safe one.
    return { reason: reason === "only-move" ? "only-safe" : reason, blocks };
  },
  // A block that is a third out must be taken.
  rulesOut: ({ board }, move) => !move.startsWith(board.hands?.drawn ?? ""),

  turnOf: ({ board: { hands } }) => hands && { poses: hands.poses, drawn: hands.drawn, toppled: hands.toppled },
  joinNote: ({ options }) => (options.mode === "hands" ? t(`stacko.offer.${hindrance() ?? "keys"}`) : undefined),
};
