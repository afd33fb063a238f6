import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { View } from "../host/types";
import { COLOURS } from "../lib/looks";
import { Avatar, EmojiAvatar, type Mood } from "../ui/Avatar";

/** The emoji that stand for pupils, by person. A class has more animals than there are drawn faces. */
export const Emblems = createContext<string[]>([]);

export function PlayerFace({ view, seat, mood }: { view: View; seat: number; mood?: Mood }) {
  const [player, sitter] = [view.players[seat], view.seats[seat]];
  const emblem = useContext(Emblems)[player?.person ?? -1];
  if (!player || !sitter) return null;
  if (emblem) return <EmojiAvatar emoji={emblem} colour={player.colour} />;
  return (
    <Avatar animal={player.animal} colour={player.colour} bot={Boolean(sitter.bot || sitter.stand_in)} mood={mood} />
  );
}

/** A style that sets `--player` to the seat's colour. */
export function colourStyle({ players }: View, seat: number | null | undefined): Record<string, string> {
  const player = players[seat ?? -1];
  return player ? { "--player": COLOURS[player.colour].fill } : {};
}
