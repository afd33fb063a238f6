/** Who is at the table, how to invite others, and the buttons that give a seat to a bot. */
import { useRef, useState } from "preact/hooks";
import { t } from "../../lib/texts";
import { Dialog } from "../../ui/Dialog";
import { changePlayer } from "../changePlayer";
import { PlayerFace } from "../PlayerFace";
import { personIn, type Person } from "../players";
import { canGiveToBot } from "../seating";
import { seatState } from "../Seats";
import type { Session } from "../session";
import { Invite } from "./Invite";
import { coloursTaken, JoinForm } from "./Join";
import { PersonEditor } from "./PersonEditor";

/** A name is sent when typing has paused for this long, even if the dialog has closed by then. */
const TYPING_MS = 400;

function OwnPlayer({ session, seat }: { session: Session; seat: number }) {
  const view = session.latest.value;
  const person = personIn(view, seat);
  const fallback = t("setup.player", { number: seat + 1 });
  const [typed, setTyped] = useState(person.name === fallback ? "" : person.name);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const label = view.you.length > 1 ? t("setup.name", { number: seat + 1 }) : t("join.name");

  function change({ name, ...looks }: Partial<Person>): void {
    if (name === undefined) return void changePlayer(session, seat, looks);
    setTyped(name);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => void changePlayer(session, seat, { name: name.trim() }), TYPING_MS);
  }

  return (
    <div class="person">
      <PersonEditor
        person={{ ...person, name: typed }}
        label={label}
        placeholder={label}
        taken={coloursTaken(view)}
        onChange={change}
      />
    </div>
  );
}

export function People({ session, onClose }: { session: Session; onClose: () => void }) {
  const [adding, setAdding] = useState(false);
  const view = session.latest.value;
  const presence = session.live.presence.value;
  const anyOpen = view.seats.some((seat) => seat.open);
  if (adding && anyOpen) {
    return (
      <Dialog key="adding" title={t("join.another")} onClose={() => setAdding(false)}>
        <JoinForm view={view} onJoined={() => setAdding(false)} />
      </Dialog>
    );
  }
  return (
    <Dialog title={t("people.title")} onClose={onClose}>
      {view.you.map((seat) => (
        <OwnPlayer key={`${view.game_number} ${seat}`} session={session} seat={seat} />
      ))}
      <Invite view={view} />
      <ul class="people">
        {view.seats.map(({ bot, open }, seat) => (
          <li key={seat} class={open ? "open" : undefined}>
            <PlayerFace view={view} seat={seat} />
            <span>
              <bdi>{session.name(seat)}</bdi>
              <span class="note">
                {seatState(session, seat) ??
                  (bot || open ? "" : t(view.you.includes(seat) ? "people.this-device" : "people.here"))}
              </span>
            </span>
            {canGiveToBot(view, presence, seat) && !(anyOpen && view.you.includes(seat)) && (
              <button onClick={() => void session.seatBot(seat, "easy")}>{t("people.give")}</button>
            )}
          </li>
        ))}
      </ul>
      {Boolean(presence?.watchers) && <p class="note">{t("people.watchers", { count: presence?.watchers ?? 0 })}</p>}
      {anyOpen && view.you.length > 0 && <button onClick={() => setAdding(true)}>{t("join.another")}</button>}
    </Dialog>
  );
}
