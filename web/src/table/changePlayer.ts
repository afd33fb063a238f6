import { problemOf } from "../host/client";
import { t } from "../lib/texts";
import { changePerson, personIn, placeOf, type Person } from "./players";
import type { Session } from "./session";

/** Changes one of this device's players, at the table and for their next games. */
export async function changePlayer(session: Session, seat: number, change: Partial<Person>): Promise<void> {
  const place = placeOf(personIn(session.latest.peek(), seat));
  const name = change.name === "" ? t("setup.player", { number: seat + 1 }) : change.name;
  try {
    await session.deliver(`players/${seat}`, { ...change, name });
    if (place >= 0) changePerson(place, change);
  } catch (error) {
    session.refuse(problemOf(error));
  }
}
