/** The answer that is recorded for a task which a learner passes over. */
import { CARDS, OPPOSITE, towerOf, turnBearing, type Bearing } from "../../games/angles/geometry";
import type { Direction, Task } from "../../host/types";
import { viewsOf } from "./shapes";

/** It is valid and wrong. Where there is a choice, it is the plainest kind of mistake, which suggests no habit. */
export function wrongAnswer({ kind, solution, choices, views }: Task): string | null {
  if (kind === "point") return turnBearing(solution as Bearing, 1);
  if (kind === "stand") return choices.find((move) => move !== solution) ?? null;
  if (kind === "build") {
    return ["EN@a1.1", "NE@a1.1"].find((move) => viewsOf(towerOf(move)).top.join() !== views?.top.join()) ?? null;
  }
  const along = [...solution].flatMap((edge) => [edge, OPPOSITE[edge as Direction]]);
  return CARDS.find((card) => !along.includes(card.charAt(0))) ?? null;
}
