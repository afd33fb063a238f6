/** The end of a game: the match's score, and the way to the next game. */
import { listOf, t } from "../lib/texts";
import { useTapGuard } from "../ui/useTapGuard";
import { PlayerFace } from "./PlayerFace";
import { canGiveToBot } from "./seating";
import type { Session } from "./session";
import { Result } from "./Status";

/** Each person keeps their place in it, although a rematch turns the seats. */
function Score({ session }: { session: Session }) {
  const view = session.shown.value;
  const players = view.players.map((player, seat) => ({ ...player, seat })).sort((a, b) => a.person - b.person);
  return (
    <ol class="score" aria-label={t("table.score")}>
      {players.map(({ seat, wins }) => (
        <li key={seat}>
          <PlayerFace view={view} seat={seat} mood={view.winners.includes(seat) ? "happy" : undefined} />
          <bdi class={players.length > 2 ? "unseen" : undefined}>{session.name(seat)}</bdi>{" "}
          <b aria-hidden="true">{wins}</b>
          <span class="unseen">{t("table.wins", { count: wins })}</span>
        </li>
      ))}
    </ol>
  );
}

function Rematch({ session }: { session: Session }) {
  const view = session.latest.value;
  const seats = [...view.seats.keys()];
  const askers = seats.filter((seat) => view.players[seat]?.wants_rematch);
  const awaited = seats.filter(
    (seat) => !askers.includes(seat) && !view.seats[seat]?.bot && !view.seats[seat]?.stand_in,
  );
  const step =
    !view.you.length || !askers.length ? "offer" : view.you.some((seat) => askers.includes(seat)) ? "wait" : "answer";
  const absent =
    step === "wait" ? awaited.find((seat) => canGiveToBot(view, session.live.presence.value, seat)) : undefined;
  const guard = useTapGuard(`${step} ${absent}`);
  const names = (group: number[]): string => listOf(group.map((seat) => session.name(seat)));

  return (
    <>
      <p class="rematch-news" aria-live="polite">
        {step === "wait" && t("rematch.waiting", { names: names(awaited) })}
        {step === "answer" && t("rematch.asked", { names: names(askers), count: askers.length })}
      </p>
      <Result key={step}>
        {view.you.length > 0 && step !== "wait" && (
          <button class="primary" onClick={guard(() => session.rematch())}>
            {t(session.inClass ? "pairs.again" : step === "offer" ? "table.rematch" : "rematch.yes")}
          </button>
        )}
        {absent !== undefined && (
          <button onClick={guard(() => session.seatBot(absent, "easy"))}>{t("people.give")}</button>
        )}
        {session.inClass ? (
          <button onClick={guard(session.inClass.leave)}>{t("pairs.finish")}</button>
        ) : step === "offer" ? (
          <a class="button" href="#/" onClick={guard()}>
            {t("table.another-game")}
          </a>
        ) : (
          <button onClick={guard(() => session.declineRematch())}>{t("rematch.no")}</button>
        )}
      </Result>
    </>
  );
}

export function NextGame({ session }: { session: Session }) {
  return (
    <>
      {session.shown.value.seats.length > 1 && <Score session={session} />}
      {session.api.game ? (
        <Result>
          <a class="button primary" href={`#/table/${session.api.id}`}>
            {t("table.newest")}
          </a>
        </Result>
      ) : (
        <Rematch session={session} />
      )}
    </>
  );
}
