import { useEffect, useRef } from "preact/hooks";
import type { Reaction } from "../host/types";
import { t } from "../lib/texts";
import type { Mood } from "../ui/Avatar";
import { Icon } from "../ui/Icon";
import { Clock } from "./Clock";
import { hasHelpingHand } from "./plans";
import { colourStyle, PlayerFace } from "./PlayerFace";
import { absenceOf } from "./seating";
import type { Session } from "./session";

const MOODS: Record<Reaction, Mood> = {
  nice: "happy",
  wow: "surprised",
  oops: "sad",
  thinking: "calm",
  thanks: "happy",
};

export function seatState({ latest, live }: Session, seat: number): string | undefined {
  const view = latest.value;
  if (view.seats[seat]?.stand_in) return t("people.stand-in");
  const absence = absenceOf(view, live.presence.value, seat);
  return absence && t(`people.${absence}`);
}

/** The players in seat order, with the one to move marked and kept in sight. */
export function Seats({ session }: { session: Session }) {
  const view = session.shown.value;
  const deadline = session.deadline.value;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const chip = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (chip) list.current?.scrollTo(chip.offsetLeft - (list.current.clientWidth - chip.clientWidth) / 2, 0);
  }, [view.to_move]);
  const scored = view.seats.length > 1 && view.players.some(({ wins }) => wins > 0);

  return (
    <ol class={view.seats.length > 2 ? "seats many" : "seats"} ref={list} aria-label={t("setup.players")} tabIndex={0}>
      {view.seats.map(({ open }, seat) => {
        const hand = session.game.handOf?.(view, seat);
        const won = view.winners.includes(seat);
        const wins = view.players[seat]?.wins ?? 0;
        const said = session.live.reactions.value.find((reaction) => reaction.seat === seat);
        const state = seatState(session, seat);
        const here = !view.you.includes(seat) && session.live.presence.value?.seats.includes(seat);
        const looks = Object.entries({ won, open, here, out: hand?.out }).flatMap(([look, on]) => (on ? [look] : []));
        return (
          <li
            key={seat}
            class={looks.join(" ")}
            style={colourStyle(view, seat)}
            aria-current={seat === view.to_move || undefined}
          >
            <PlayerFace view={view} seat={seat} mood={won ? "happy" : said && MOODS[said.name]} />
            {scored && (
              <b class="wins" aria-hidden="true">
                {wins}
              </b>
            )}
            <span class="who">
              <bdi>{session.name(seat)}</bdi>
              {state && <span class="state">{state}</span>}
            </span>
            {hasHelpingHand(view.options) && view.players[seat]?.help && (
              <span class="helped" role="img" aria-label={t("help.title")} title={t("help.title")}>
                <Icon name="hand" />
              </span>
            )}
            {here && <span class="unseen">{t("people.here")}</span>}
            {scored && <span class="unseen">{t("table.wins", { count: wins })}</span>}
            {deadline !== null && seat === session.latest.value.to_move && <Clock deadline={deadline} />}
            {hand && <small aria-hidden="true">{hand.size}</small>}
            {hand && <span class="unseen">{hand.out ? t("table.out") : t("table.cards", { count: hand.size })}</span>}
          </li>
        );
      })}
    </ol>
  );
}
