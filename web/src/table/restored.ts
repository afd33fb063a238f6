/** Tells when a table's host has gone back in time, as a server does when it is restored from a backup. */
import type { View } from "../host/types";

const counts = (view: View): number[] => [view.revision, view.version, view.game_number, view.you.length];
const play = ({ game_number, moves, end, board }: View): string => JSON.stringify([game_number, moves, end, board]);
const people = ({ seats, players, takeback }: View): string => JSON.stringify([seats, players, takeback]);

/** Whether a table that once showed `known` could show `view` then or later. */
export function canFollow(known: View, view: View): boolean {
  const now = counts(view);
  return (
    counts(known).every((count, index) => count <= (now[index] ?? 0)) &&
    (view.version > known.version || play(view) === play(known)) &&
    (view.revision > known.revision || people(view) === people(known))
  );
}
