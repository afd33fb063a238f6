import type { Problem, Seat } from "../api/types";
import { hasText, t } from "../app/texts";

/** A person's own name, or a bot's in the page's language, numbered when it has twins. */
export function seatName(seats: Seat[], index: number): string {
  const seat = seats[index];
  if (!seat?.bot) return seat?.name ?? "";
  const twins = seats.filter((other) => other.bot === seat.bot);
  const name = t(`bot.${seat.bot}`);
  return twins.length > 1 ? `${name} ${twins.indexOf(seat) + 1}` : name;
}

/** A problem in the page's language, or in the server's words if the catalogue has none for it. */
export function explain(problem: Problem): string {
  const key = `problem.${problem.reason}`;
  return hasText(key) ? t(key) : problem.message;
}
