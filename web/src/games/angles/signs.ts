/** A sign for each direction, for those who cannot read yet. None depends on the player's hemisphere. */
import type { Direction } from "../../host/types";
import { STRIPE } from "./drawing";

/** Outlined shapes on a 24 × 24 grid, in the order in which to paint them. */
export const SIGNS: Record<Direction, { path: string; fill: string }[]> = {
  // A star.
  N: [{ path: "m12 2 3 6.6 7 .9-5.2 4.9 1.4 7.1-6.2-3.5-6.2 3.5 1.4-7.1L2 9.5l7-.9z", fill: "#4f93d2" }],
  // The rising sun.
  E: [{ path: "M5 19a7 7 0 0 1 14 0zM1.5 19h21M12 4v4.5M3 9l3 3M21 9l-3 3", fill: "#f2b632" }],
  // The field's red stripe.
  S: [{ path: "M2 8h20v8H2z", fill: STRIPE }],
  // The sun that sets in an evening sky.
  W: [
    { path: "M2 16V7q0-4 4-4h12q4 0 4 4v9z", fill: "#a280cc" },
    { path: "M5.5 16a6.5 6.5 0 0 1 13 0z", fill: "#ff9447" },
    { path: "M2 16h20v1q0 4-4 4H6q-4 0-4-4z", fill: "#4b3a85" },
  ],
  // A cloud.
  U: [{ path: "M6.5 19a4.5 4.5 0 0 1-.6-9 6 6 0 0 1 11.6-.5 4.8 4.8 0 0 1 0 9.5z", fill: "#d5eafb" }],
  // Soil with a seedling.
  D: [
    { path: "M12 13Q4 12 4.5 4 12 4 12 13q0-9 7.5-9 .5 8-7.5 9z", fill: "#78c157" },
    { path: "M2 21q1-8 10-8t10 8z", fill: "#8a5a30" },
  ],
};
