/** The animals and colours that a player can pick. */

export const ANIMALS = ["fox", "owl", "panda", "rabbit", "bear", "penguin", "lion", "koala", "frog", "cat"] as const;
export type Animal = (typeof ANIMALS)[number];

/** `fill` is for blocks and faces, and `ink` is for writing and outlines. */
export const COLOURS = {
  orange: { fill: "#f59a3c", ink: "#9a4a00" },
  teal: { fill: "#35b8b0", ink: "#0a6560" },
  purple: { fill: "#a582e0", ink: "#5e37a6" },
  pink: { fill: "#f48fbb", ink: "#a32a62" },
  blue: { fill: "#5a9cf0", ink: "#1a54a6" },
  green: { fill: "#78c157", ink: "#33691a" },
  yellow: { fill: "#f3d040", ink: "#735c00" },
  red: { fill: "#ea6458", ink: "#a8231a" },
  brown: { fill: "#b5855c", ink: "#6b4220" },
  grey: { fill: "#9aa3ad", ink: "#48515b" },
} as const;
export type PlayerColour = keyof typeof COLOURS;
