import { useEffect, useRef } from "preact/hooks";
import { t } from "../lib/texts";
import { Icon } from "../ui/Icon";
import { Clock } from "./Clock";
import { isAway } from "./seating";
import type { Session } from "./session";

export function seatState({ latest, live }: Session, seat: number): string | undefined {
  const view = latest.value;
  if (view.seats[seat]?.stand_in) return t("people.stand-in");
  return isAway(view, live.presence.value, seat) ? t("people.away") : undefined;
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

  return (
    <ol class="seats" ref={list} aria-label={t("setup.players")} tabIndex={0}>
      {view.seats.map(({ bot, open, stand_in }, seat) => {
        const hand = session.game.handOf?.(view, seat);
        const won = view.winners.includes(seat);
        const state = seatState(session, seat);
        const here = !view.you.includes(seat) && session.live.presence.value?.seats.includes(seat);
        const looks = Object.entries({ won, open, here, out: hand?.out }).flatMap(([look, on]) => (on ? [look] : []));
        return (
          <li key={seat} class={looks.join(" ")} aria-current={seat === view.to_move || undefined}>
            <Icon name={won ? "star" : bot || stand_in ? "bot" : "person"} />
            <bdi>{session.name(seat)}</bdi>
            {state && <span class="state">{state}</span>}
            {here && <span class="unseen">{t("people.here")}</span>}
            {deadline !== null && seat === session.latest.value.to_move && <Clock deadline={deadline} />}
            {hand && <small aria-hidden="true">{hand.size}</small>}
            {hand && <span class="unseen">{hand.out ? t("table.out") : t("table.cards", { count: hand.size })}</span>}
          </li>
        );
      })}
    </ol>
  );
}
