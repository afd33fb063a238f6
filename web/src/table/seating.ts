/** How the seats stand, from this device's point of view. */
import type { View } from "../host/types";
import type { Attendance } from "./attendance";

/** Whether a person on another device sits, or is awaited, at the table. */
export function isShared({ seats, you }: View): boolean {
  return seats.some(({ bot }, seat) => !bot && !you.includes(seat));
}

/** Whether the seat to move is one of this device's, even if a bot is playing it for now. */
export function holdsTurn({ you, to_move }: View): boolean {
  return to_move !== null && you.includes(to_move);
}

/** Whether a person at this device is to move. */
export function movesHere(view: View): boolean {
  return holdsTurn(view) && !view.bot_to_move;
}

/** Someone who has left the page is first expected back soon, and only later counts as away. */
export function absenceOf(
  { seats, you }: View,
  presence: Attendance | null,
  seat: number,
): "back-soon" | "away" | undefined {
  const taken = seats[seat]?.bot === null && !seats[seat].open;
  if (!taken || presence === null || you.includes(seat) || presence.seats.includes(seat)) return;
  return presence.lately?.seats.includes(seat) === false ? "away" : "back-soon";
}

/**
 * Whether this device may give the seat to a bot. A player may give their own seat, and the table's creator may give an
 * empty one. While the creator is away, any player may.
 */
export function canGiveToBot(view: View, presence: Attendance | null, seat: number): boolean {
  const inCharge = view.host || (view.you.length > 0 && presence?.lately?.host === false);
  const { open, stand_in } = view.seats[seat] ?? {};
  if (view.you.includes(seat)) return !stand_in && isShared(view);
  return inCharge && !stand_in && (open === true || absenceOf(view, presence, seat) === "away");
}
