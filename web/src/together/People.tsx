/** Who is at the table, how to bring others in, and what to do about an empty chair. */
import type { JSX } from "preact";
import { flat } from "../app/prefs";
import { listOf, t } from "../app/texts";
import type { Session } from "../table/session";
import { seatName } from "../table/words";
import { Dialog } from "../ui/Dialog";
import { Invite } from "./Invite";
import { JoinForm } from "./Join";
import { canGiveToBot, isAway } from "./seating";

export function seatState({ latest, company }: Session, seat: number): string | undefined {
  const view = latest.value;
  if (view.seats[seat]?.stand_in) return t("people.stand-in");
  return isAway(view, company.presence.value, seat) ? t("people.away") : undefined;
}

interface Props {
  session: Session;
  onClose: () => void;
}

export function People({ session, onClose }: Props): JSX.Element {
  const view = session.latest.value;
  const presence = session.company.presence.value;
  return (
    <Dialog title={t("people.title")} onClose={onClose}>
      <Invite view={view} />
      <ul class="people">
        {view.seats.map(({ bot, open }, seat) => (
          <li key={seat}>
            <bdi>{seatName(view.seats, seat)}</bdi>
            <span class="note">
              {seatState(session, seat) ??
                (bot || open ? "" : t(view.you.includes(seat) ? "people.this-device" : "people.here"))}
            </span>
            {canGiveToBot(view, presence, seat) && (
              <button onClick={() => void session.seatBot(seat, "easy")}>{t("people.give")}</button>
            )}
          </li>
        ))}
      </ul>
      {Boolean(presence?.watchers) && <p class="note">{t("people.watchers", { count: presence?.watchers ?? 0 })}</p>}
      {view.seats.some((seat) => seat.open) && <JoinForm view={view} />}
    </Dialog>
  );
}

/** What a newcomer sees while a seat is open. */
export function Welcome({ session, onClose }: Props): JSX.Element {
  const view = session.latest.value;
  const byHand = view.game === "stacko" && view.options.mode === "hands";
  const names = view.seats.flatMap(({ open }, seat) => (open ? [] : [seatName(view.seats, seat)]));
  return (
    <Dialog title={t("join.title", { game: t(`game.${view.game}`) })} onClose={onClose}>
      {names.length > 0 && <p>{t("join.with", { names: listOf(names) })}</p>}
      {byHand && <p class="note">{t(flat.value ? "stacko.offer.flat" : "stacko.offer.keys")}</p>}
      {view.clock && <p class="note">{t("join.clock", { seconds: view.clock.seconds })}</p>}
      <JoinForm view={view} />
      <button onClick={onClose}>{t("join.watch")}</button>
    </Dialog>
  );
}
