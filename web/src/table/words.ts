import type { SeatView, View } from "../host/types";
import { t } from "../lib/texts";

interface Seating {
  seats: Pick<SeatView, "name" | "bot" | "open">[];
  players?: { person: number }[];
}

/**
 * Each person's name, and each bot's name in the page's language. Namesakes are numbered in the order of the table's
 * first game, and skip any number that would give them another player's name.
 */
export function seatNames({ seats, players }: Seating): string[] {
  const given = seats.map((seat) => (seat.bot ? t(`bot.${seat.bot}`) : seat.open ? t("people.open") : seat.name));
  const personIn = (seat: number): number => players?.[seat]?.person ?? seat;
  const names = [...given];
  for (const [seat, name] of [...given.entries()].sort(([a], [b]) => personIn(a) - personIn(b))) {
    if (given.indexOf(name) === given.lastIndexOf(name)) continue;
    let number = 1;
    while ([...given, ...names].includes(`${name} ${number}`)) number++;
    names[seat] = `${name} ${number}`;
  }
  return names;
}

export function seatName(seats: Seating["seats"], seat: number, players?: Seating["players"]): string {
  return seatNames({ seats, players })[seat] ?? "";
}

/** What has happened at the table between two views, moves aside. */
export function tableNews(before: View, after: View): string | undefined {
  if (after.game_number !== before.game_number) return t("table.next-game", { number: after.game_number });
  const undone = after.moves.length < before.moves.length || (before.end && !after.end);
  if (undone) return t("table.taken-back");
  if (before.takeback.asked_by !== null && after.takeback.asked_by === null) return t("takeback.dropped");
  const joined = after.seats.findIndex(({ open }, seat) => !open && before.seats[seat]?.open);
  if (joined >= 0) return t("people.joined", { name: seatName(after.seats, joined, after.players) });
  const seat = after.seats[after.to_move ?? -1];
  const late = after.bot_to_move && !before.bot_to_move && seat && !seat.bot && !seat.stand_in;
  return late ? t("clock.out", { name: seatName(after.seats, after.to_move ?? 0, after.players) }) : undefined;
}
