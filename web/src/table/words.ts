import type { SeatView, View } from "../host/types";
import { t } from "../lib/texts";

/** A person's name, or a bot's name in the page's language. Seats with the same name are numbered. */
export function seatName(seats: Pick<SeatView, "name" | "bot" | "open">[], index: number): string {
  const names = seats.map((seat) => (seat.bot ? t(`bot.${seat.bot}`) : seat.open ? t("people.open") : seat.name));
  const name = names[index] ?? "";
  const twins = names.flatMap((other, seat) => (other === name ? [seat] : []));
  return twins.length > 1 ? `${name} ${twins.indexOf(index) + 1}` : name;
}

/** What has happened at the table between two views, moves aside. */
export function tableNews(before: View, after: View): string | undefined {
  if (after.game_number !== before.game_number) return t("table.next-game", { number: after.game_number });
  const undone = after.moves.length < before.moves.length || (before.end && !after.end);
  if (undone) return t("table.taken-back");
  if (before.takeback.asked_by !== null && after.takeback.asked_by === null) return t("takeback.dropped");
  const joined = after.seats.findIndex(({ open }, seat) => !open && before.seats[seat]?.open);
  if (joined >= 0) return t("people.joined", { name: seatName(after.seats, joined) });
  const seat = after.seats[after.to_move ?? -1];
  const late = after.bot_to_move && !before.bot_to_move && seat && !seat.bot && !seat.stand_in;
  return late ? t("clock.out", { name: seat.name }) : undefined;
}
