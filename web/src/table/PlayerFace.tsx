import type { View } from "../host/types";
import { COLOURS } from "../lib/looks";
import { Avatar, type Mood } from "../ui/Avatar";

export function PlayerFace({ view, seat, mood }: { view: View; seat: number; mood?: Mood }) {
  const [player, sitter] = [view.players[seat], view.seats[seat]];
  if (!player || !sitter) return null;
  return (
    <Avatar animal={player.animal} colour={player.colour} bot={Boolean(sitter.bot || sitter.stand_in)} mood={mood} />
  );
}

/** A style that sets `--player` to the seat's colour. */
export function colourStyle({ players }: View, seat: number | null | undefined): Record<string, string> {
  const player = players[seat ?? -1];
  return player ? { "--player": COLOURS[player.colour].fill } : {};
}
