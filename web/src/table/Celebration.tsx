/** What the stage shows for a moment: a celebration, or whose turn has begun. Touches pass through both. */
import { useEffect, useState } from "preact/hooks";
import { COLOURS } from "../lib/looks";
import { reducedMotion } from "../lib/prefs";
import { sound } from "../lib/sound";
import { Icon } from "../ui/Icon";
import { colourStyle, PlayerFace } from "./PlayerFace";
import { isShared, movesHere } from "./seating";
import type { Session } from "./session";

const TURN_MS = 1100;
const CONFETTI_PIECES = 60;

function Confetti() {
  const colours = Object.values(COLOURS).slice(0, 8);
  const [pieces] = useState(() =>
    Array.from({ length: CONFETTI_PIECES }, (_, index) => ({
      background: colours[index % colours.length]?.fill,
      left: `${100 * Math.random()}%`,
      animationDelay: `${1.2 * Math.random()}s`,
      animationDuration: `${1.6 + 1.2 * Math.random()}s`,
      "--drift": Math.random() - 0.5,
    })),
  );
  return pieces.map((style, index) => <i key={index} class="confetti" style={style} />);
}

export function Celebration({ session }: { session: Session }) {
  const celebration = session.celebration.value;
  if (!celebration) return null;
  const view = session.shown.value;
  const seats = celebration.kind === "win" ? view.winners : view.seats.length === 1 ? [0] : [];
  return (
    <div class="celebration" data-kind={celebration.kind} key={celebration} aria-hidden="true">
      {!reducedMotion() && <Confetti />}
      <div class="splash" style={colourStyle(view, seats[0])}>
        <div class={seats.length > 2 ? "many" : undefined}>
          <Icon name="star" />
          {seats.map((seat) => (
            <PlayerFace key={seat} view={view} seat={seat} mood="happy" />
          ))}
          <Icon name="star" />
        </div>
        <strong>{celebration.text}</strong>
      </div>
    </div>
  );
}

/** Calls the person whose turn begins on this device. One who plays only against bots needs no call. */
export function TurnCall({ session }: { session: Session }) {
  const view = session.shown.value;
  const people = view.you.length > 1 || isShared(view);
  const seat = people && movesHere(view) && session.review.value === null ? view.to_move : null;
  const [called, setCalled] = useState<number | null>(null);
  useEffect(() => {
    setCalled(seat);
    if (seat === null) return;
    sound.turn(view.players[seat]?.person ?? 0);
    const end = (): void => setCalled(null);
    const timer = setTimeout(end, TURN_MS);
    addEventListener("pointerdown", end, { capture: true });
    return () => {
      clearTimeout(timer);
      removeEventListener("pointerdown", end, { capture: true });
    };
  }, [seat]);
  if (seat === null || seat !== called) return null;
  return (
    <div class="splash turn-call" key={seat} style={colourStyle(view, seat)} aria-hidden="true">
      <PlayerFace view={view} seat={seat} mood="happy" />
      <strong>{session.name(seat)}</strong>
    </div>
  );
}
