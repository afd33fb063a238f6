/** The pictures on the first screen. */
import type { GameName } from "../api/types";
import { towerBoxes } from "../stacko/pictures";
import type { Box } from "../ui/Boxes";

/** Each L block as its colour and its cubes' x, y, z. */
const ANGLES_BLOCKS = {
  "#e9b872": ["000", "100", "200", "001"],
  "#4f9d8f": ["300", "301", "302", "202"],
  "#d9694a": ["002", "012", "022", "003"],
  "#7d8fc9": ["110", "120", "130", "210"],
  "#f0d9a8": ["310", "320", "330", "311"],
};

const field: Box = { at: [-0.3, -0.25, -0.3], size: [4.6, 0.25, 4.6], colour: "#8fae7c" };
const cubes = Object.entries(ANGLES_BLOCKS).flatMap(([colour, cells]) =>
  cells.map((cell): Box => ({ at: [Number(cell[0]), Number(cell[1]), Number(cell[2])], size: [1, 1, 1], colour })),
);

export const ART: Record<GameName, Box[]> = {
  stacko: towerBoxes(["BRY", "G.R", "YBG", ".R.", "GYB", "RBY", "B.G", "YGR", "R.."], { level: 5, slot: 0, by: 1.5 }),
  angles: [field, ...cubes],
};
