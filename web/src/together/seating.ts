/** How the seats stand, from this device's point of view. */
import type { Presence, View } from "../api/types";

/** Whether a person on another device sits, or is awaited, at the table. */
export function isShared({ seats, you }: View): boolean {
  return seats.some(({ bot }, seat) => !bot && !you.includes(seat));
}

export function isAway({ seats, you }: View, presence: Presence | null, seat: number): boolean {
  const taken = seats[seat]?.bot === null && !seats[seat].open;
  return taken && presence !== null && !you.includes(seat) && !presence.seats.includes(seat);
}

/** Whether this device may hand the seat to a bot: its own, or as host an empty one. With the host away, any player is host. */
export function canGiveToBot(view: View, presence: Presence | null, seat: number): boolean {
  const inCharge = view.host || (view.you.length > 0 && presence?.host === false);
  const { open, stand_in } = view.seats[seat] ?? {};
  if (view.you.includes(seat)) return !stand_in && isShared(view);
  return inCharge && !stand_in && (open === true || isAway(view, presence, seat));
}
