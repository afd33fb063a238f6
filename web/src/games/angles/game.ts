import type { AnglesView } from "../../host/types";
import { t } from "../../lib/texts";
import type { Game } from "../../table/game";
import type { Box } from "../../ui/Boxes";
import { perfectCount, pieceOf } from "./geometry";
import { Preferences } from "./preferences";
import { Rules } from "./Rules";
import { cardWords, cellWords, pieceWords } from "./words";

/** The blocks of the first screen's picture: each one's colour, and the x, y and z of its cubes. */
const ART_BLOCKS = {
  "#e9b872": ["000", "100", "200", "001"],
  "#4f9d8f": ["300", "301", "302", "202"],
  "#d9694a": ["002", "012", "022", "003"],
  "#7d8fc9": ["110", "120", "130", "210"],
  "#f0d9a8": ["310", "320", "330", "311"],
};

const field: Box = { at: [-0.3, -0.25, -0.3], size: [4.6, 0.25, 4.6], colour: "#8fae7c" };
const cubes = Object.entries(ART_BLOCKS).flatMap(([colour, cells]) =>
  cells.map((cell): Box => ({ at: [Number(cell[0]), Number(cell[1]), Number(cell[2])], size: [1, 1, 1], colour })),
);

export const angles: Game<AnglesView> = {
  name: "angles",
  art: [field, ...cubes],
  Rules,
  Preferences,

  mostSeats: 4,
  leastSeats: () => 1,
  options: {
    floors: ["6", "5", "4", "3"],
    hand: ["spread", "pile"],
    side: ["words", "picture"],
    reading: ["corner", "path"],
    stuck: ["pass", "out"],
  },

  moveLabels: ({ moves, options }) => moves.map((move) => cardWords(pieceOf(move).card, options.reading)),
  moveName: ({ options }, move) => pieceWords(pieceOf(move), options.reading),
  moveWords({ options }, move) {
    const { card, cell } = pieceOf(move);
    return t("coach.place", { card: cardWords(card, options.reading), cell: cellWords(cell) });
  },
  partialHint: ({ options }, move) => t("puzzle.hint.card", { card: cardWords(pieceOf(move).card, options.reading) }),
  isMiss: (move) => move.includes("="),

  soloBlocks: perfectCount,
  handOf: ({ board }, seat) => board.hands[seat],
  hidesCards: ({ options }) => options.hand === "pile",
  hasPlan: ({ board }) => board.blocks.length > 0,
};
