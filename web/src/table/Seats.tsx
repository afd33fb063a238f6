import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../app/texts";
import { Icon } from "../ui/Icon";
import type { Session } from "./session";

/** The players in seat order, with the one to move marked and kept in sight. */
export function Seats({ session }: { session: Session }): JSX.Element {
  const view = session.shown.value;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const chip = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (chip) list.current?.scrollTo(chip.offsetLeft - (list.current.clientWidth - chip.clientWidth) / 2, 0);
  }, [view.to_move]);

  return (
    <ol class="seats" ref={list} aria-label={t("setup.players")} tabIndex={0}>
      {view.seats.map(({ bot }, seat) => {
        const hand = view.game === "angles" ? view.board.hands[seat] : undefined;
        const won = view.winners.includes(seat);
        return (
          <li key={seat} class={won ? "won" : hand?.out ? "out" : ""} aria-current={seat === view.to_move || undefined}>
            <Icon name={won ? "star" : bot ? "bot" : "person"} />
            <bdi>{session.name(seat)}</bdi>
            {hand && <small aria-hidden="true">{hand.size}</small>}
            {hand && <span class="unseen">{hand.out ? t("table.out") : t("table.cards", { count: hand.size })}</span>}
          </li>
        );
      })}
    </ol>
  );
}
