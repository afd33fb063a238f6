import type { Problem, Seat, View } from "../api/types";
import { hasText, t } from "../app/texts";

/** A person's own name, or a bot's in the page's language, numbered when it has twins. */
export function seatName(seats: Seat[], index: number): string {
  const names = seats.map((seat) => (seat.bot ? t(`bot.${seat.bot}`) : seat.open ? t("people.open") : seat.name));
  const name = names[index] ?? "";
  const twins = names.flatMap((other, seat) => (other === name ? [seat] : []));
  return twins.length > 1 ? `${name} ${twins.indexOf(index) + 1}` : name;
}

/** A problem in the page's language, or in the server's words if the catalogue has none for it. */
export function explain(problem: Problem): string {
  const key = `problem.${problem.reason}`;
  return hasText(key) ? t(key) : problem.message;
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
