import type { Problem, Seat } from "../api/types";
import { hasText, t } from "../app/texts";

/** A person's own name, or a bot's in the page's language, numbered when it has twins. */
export function seatName(seats: Seat[], index: number): string {
  const names = seats.map((seat) => (seat.bot ? t(`bot.${seat.bot}`) : seat.name));
  const name = names[index] ?? "";
  const twins = names.flatMap((other, seat) => (other === name ? [seat] : []));
  return twins.length > 1 ? `${name} ${twins.indexOf(index) + 1}` : name;
}

/** A problem in the page's language, or in the server's words if the catalogue has none for it. */
export function explain(problem: Problem): string {
  const key = `problem.${problem.reason}`;
  return hasText(key) ? t(key) : problem.message;
}
