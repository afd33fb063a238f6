/** What the table is waiting for, and what this device can do about it. */
import type { View } from "../../host/types";
import { t } from "../../lib/texts";
import { absenceOf, canGiveToBot } from "../seating";
import type { Session } from "../session";

interface Question {
  text: string;
  /** Each button's text key and action. */
  answers: [string, () => unknown][];
}

function ownQuestion(session: Session, invite: () => void): Question | undefined {
  const { seats, you, takeback, to_move } = session.latest.value;
  const covered = you.find((seat) => seats[seat]?.stand_in);
  if (covered !== undefined) {
    const text = t("people.covered", { name: session.name(covered) });
    return { text, answers: [["people.reclaim", () => session.seatBot(covered, null)]] };
  }
  if (takeback.asked_by !== null && you.length) {
    const decline = (): unknown => session.takeBack(true);
    if (you.some((seat) => takeback.agreed.includes(seat)))
      return { text: t("takeback.waiting"), answers: [["takeback.withdraw", decline]] };
    const text = t("takeback.asked", { name: session.name(takeback.asked_by) });
    return {
      text,
      answers: [
        ["takeback.allow", () => session.takeBack()],
        ["takeback.decline", decline],
      ],
    };
  }
  if (to_move === null || !seats[to_move]?.open) return;
  return { text: t("people.awaited"), answers: [[you.length ? "invite.title" : "join.sit", invite]] };
}

/** Whether the table waits for this seat: to move, to allow a take-back, or to agree to a rematch. */
function isAwaited({ players, takeback, to_move }: View, seat: number): boolean {
  if (takeback.asked_by !== null && !takeback.agreed.includes(seat)) return true;
  return seat === to_move || (players.some((player) => player.wants_rematch) && !players[seat]?.wants_rematch);
}

function absenceQuestion(session: Session): Question | undefined {
  const [view, presence] = [session.latest.value, session.live.presence.value];
  const missing = view.seats.flatMap(({ stand_in }, seat) =>
    !stand_in && isAwaited(view, seat) && absenceOf(view, presence, seat) ? [seat] : [],
  );
  const gone = missing.find((seat) => canGiveToBot(view, presence, seat));
  if (gone !== undefined) {
    const text = t("people.left", { name: session.name(gone) });
    return { text, answers: [["people.give", () => session.seatBot(gone, "easy")]] };
  }
  const soon = missing.find((seat) => absenceOf(view, presence, seat) === "back-soon");
  return soon === undefined ? undefined : { text: t("people.stepped-out", { name: session.name(soon) }), answers: [] };
}

export function Decision({ session, onInvite }: { session: Session; onInvite: () => void }) {
  const questions = session.connection.value === "up" ? [ownQuestion(session, onInvite), absenceQuestion(session)] : [];
  return (
    <div class="request" aria-live="polite">
      {questions.map(
        (question) =>
          question && (
            <div key={question.text}>
              <p>{question.text}</p>
              {question.answers.map(([key, act], index) => (
                <button key={key} class={index ? "" : "primary"} onClick={act}>
                  {t(key)}
                </button>
              ))}
            </div>
          ),
      )}
    </div>
  );
}
