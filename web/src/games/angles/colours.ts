/** The colours of a game's blocks. Each has its builder's colour, in a shade that its neighbours do not have. */
import type { AnglesView } from "../../host/types";
import { COLOURS } from "../../lib/looks";
import { colourOf } from "./drawing";
import { cubes, distance, type Piece } from "./geometry";
import { least } from "./places";

export interface ColouredPiece extends Piece {
  colour: string;
}

/** A block that is only being tried at a spot. No placed block has this colour. */
export const UNPLACED = "#ffffff";

/** How much white is mixed into each shade, or black if negative. */
const SHADES = [0, 0.42, -0.18, 0.22, 0.6, -0.3];

function shaded(colour: string, share: number): string {
  const mixed = (hex: string): number => parseInt(hex, 16) * (1 - Math.abs(share)) + 255 * Math.max(share, 0);
  return colour.replace(/\w\w/g, (hex) => Math.round(mixed(hex)).toString(16).padStart(2, "0"));
}

function touch(a: Piece, b: Piece): boolean {
  return cubes(a).some((own) => cubes(b).some((other) => distance(own, other) === 1));
}

/** The colour that a seat builds in. There is none alone or in a puzzle, where each card has its own. */
export function seatColour({ players, seats }: AnglesView, seat: number): string | undefined {
  // A puzzle's seats have no names.
  const player = seats.length > 1 && seats.some(({ name }) => name) ? players[seat] : undefined;
  return player && COLOURS[player.colour].fill;
}

function colourAmong(
  built: ColouredPiece[],
  view: AnglesView,
  seat: number,
  card: string,
  place: Piece | null,
): string {
  const own = seatColour(view, seat);
  if (!own) return colourOf(card);
  const beside = built.filter((block) => place && touch(block, place));
  const shades = SHADES.map((share) => shaded(own, share));
  return least(shades, (shade) => beside.filter(({ colour }) => colour === shade).length) ?? own;
}

/** The tower's blocks. A block's colour depends only on earlier blocks, so it never changes. */
export function colouredBlocks(view: AnglesView): ColouredPiece[] {
  const built: ColouredPiece[] = [];
  for (const { card, cell } of view.board.blocks) {
    const seat = view.movers[view.moves.findIndex((move) => move.startsWith(card))] ?? 0;
    built.push({ card, cell, colour: colourAmong(built, view, seat, card, { card, cell }) });
  }
  return built;
}

/** The colour of the block that `seat` holds for `card`, however it is turned. `place` is null in the air. */
export function heldColour(view: AnglesView, seat: number, card: string, place: Piece | null): string {
  return colourAmong(colouredBlocks(view), view, seat, card, place);
}
