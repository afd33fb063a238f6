/** Who is at the table, how to invite others, and the buttons that give a seat to a bot. */
import { listOf, t } from "../../lib/texts";
import { Dialog } from "../../ui/Dialog";
import { canGiveToBot } from "../seating";
import { seatState } from "../Seats";
import type { Session } from "../session";
import { seatName } from "../words";
import { Invite } from "./Invite";
import { JoinForm } from "./Join";

interface Props {
  session: Session;
  onClose: () => void;
}

export function People({ session, onClose }: Props) {
  const view = session.latest.value;
  const presence = session.live.presence.value;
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
export function Welcome({ session, onClose }: Props) {
  const view = session.latest.value;
  const note = session.game.joinNote?.(view);
  const names = view.seats.flatMap(({ open }, seat) => (open ? [] : [seatName(view.seats, seat)]));
  return (
    <Dialog title={t("join.title", { game: t(`game.${view.game}`) })} onClose={onClose}>
      {names.length > 0 && <p>{t("join.with", { names: listOf(names) })}</p>}
      {note && <p class="note">{note}</p>}
      {view.clock && <p class="note">{t("join.clock", { seconds: view.clock.seconds })}</p>}
      <JoinForm view={view} />
      <button onClick={onClose}>{t("join.watch")}</button>
    </Dialog>
  );
}
