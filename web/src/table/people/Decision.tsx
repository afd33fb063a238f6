/** The one thing, if any, that the table is waiting for this device to decide. */
import { t } from "../../lib/texts";
import { canGiveToBot } from "../seating";
import type { Session } from "../session";
import { seatName } from "../words";

interface Question {
  text: string;
  /** Each button's text key and action. */
  answers: [string, () => unknown][];
}

function questionFor(session: Session, invite: () => void): Question | undefined {
  const view = session.latest.value;
  const { seats, you, takeback, to_move } = view;
  const covered = you.find((seat) => seats[seat]?.stand_in);
  if (covered !== undefined) {
    const text = t("people.covered", { name: seatName(seats, covered) });
    return { text, answers: [["people.reclaim", () => session.seatBot(covered, null)]] };
  }
  if (takeback.asked_by !== null && you.length) {
    const decline = (): unknown => session.takeBack(true);
    if (you.some((seat) => takeback.agreed.includes(seat)))
      return { text: t("takeback.waiting"), answers: [["takeback.withdraw", decline]] };
    const text = t("takeback.asked", { name: seatName(seats, takeback.asked_by) });
    return {
      text,
      answers: [
        ["takeback.allow", () => session.takeBack()],
        ["takeback.decline", decline],
      ],
    };
  }
  if (to_move === null) return;
  if (seats[to_move]?.open)
    return { text: t("people.awaited"), answers: [[you.length ? "invite.title" : "join.sit", invite]] };
  if (you.includes(to_move) || !canGiveToBot(view, session.live.presence.value, to_move)) return;
  return {
    text: t("people.left", { name: seatName(seats, to_move) }),
    answers: [["people.give", () => session.seatBot(to_move, "easy")]],
  };
}

export function Decision({ session, onInvite }: { session: Session; onInvite: () => void }) {
  const question = session.connection.value === "up" ? questionFor(session, onInvite) : undefined;
  return (
    <div class="request" aria-live="polite">
      {question && (
        <div>
          <p>{question.text}</p>
          <div class="field">
            {question.answers.map(([key, act], index) => (
              <button key={key} class={index ? "" : "primary"} onClick={act}>
                {t(key)}
              </button>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
