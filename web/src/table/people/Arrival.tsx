import { noHands, prefersFlat } from "../../lib/prefs";
import { listOf, t } from "../../lib/texts";
import { Dialog } from "../../ui/Dialog";
import { needs3d } from "../plans";
import type { Session } from "../session";
import { JoinForm } from "./Join";
import { People } from "./People";

interface Props {
  session: Session;
  onClose: () => void;
}

/** A seat is offered only to someone who can play in it. */
function Offer({ session }: { session: Session }) {
  const view = session.latest.value;
  const note = session.game.joinNote?.(view);
  if (!view.seats.some((seat) => seat.open)) return <p role="status">{t("join.full")}</p>;
  if (needs3d(session.game, view.options)) {
    return (
      <>
        <p role="status">{t(`join.${noHands.value ?? "flat"}`)}</p>
        {!noHands.value && (
          <button class="primary" onClick={() => (prefersFlat.value = false)}>
            {t("join.use-3d")}
          </button>
        )}
      </>
    );
  }
  return (
    <>
      {view.clock && <p class="note">{t("join.clock", { seconds: view.clock.seconds })}</p>}
      <JoinForm view={view} />
      {note && <p class="note">{note}</p>}
    </>
  );
}

/** What is shown on the way in. A player can invite others while a seat is open, and a newcomer can join or watch. */
export function Arrival({ session, onClose }: Props) {
  const view = session.latest.value;
  const anyOpen = view.seats.some((seat) => seat.open);
  if (view.host || view.you.length) return anyOpen ? <People session={session} onClose={onClose} /> : null;
  if (view.over && !anyOpen) return null;
  const names = view.seats.flatMap(({ open }, seat) => (open ? [] : [session.name(seat)]));
  return (
    <Dialog title={t(anyOpen ? "join.title" : "join.full-title", { game: t(`game.${view.game}`) })} onClose={onClose}>
      {session.api.token && <p>{t("join.seat-lost")}</p>}
      {names.length > 0 && <p>{t("join.with", { names: listOf(names) })}</p>}
      <Offer session={session} />
      <button onClick={onClose}>{t("join.watch")}</button>
    </Dialog>
  );
}
