/** A game's moves as answers for the class's report. */
import type { View } from "../../host/types";

const [FIRST_GO, GOES] = [2 ** 20, 2 ** 31 - 2 ** 20];

export interface PairMove {
  go: number;
  number: number;
  answer: string;
}

/**
 * Each move, with the person who made it. A table's games count on from its random `seed`, so that two tabs which show
 * one game give it the same go.
 */
export function movesOf(view: View, seed: number): [person: number, move: PairMove][] {
  const go = FIRST_GO + ((seed + view.game_number) % GOES);
  return view.moves.map((move, number) => [
    view.players[view.movers[number] ?? 0]?.person ?? 0,
    { go, number, answer: move.replace(/[@^][^=^]*/g, "") },
  ]);
}
