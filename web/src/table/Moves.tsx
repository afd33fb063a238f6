import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../lib/texts";
import { IconButton } from "../ui/Icon";
import type { Session } from "./session";

export function plyOf(session: Session): number {
  return session.review.value ?? session.shown.value.moves.length;
}

/** Every move so far. It is one stop for the Tab key; the arrow keys step through it. */
function MoveList({ session }: { session: Session }) {
  const view = session.review.value === null ? session.shown.value : session.latest.value;
  const { moves, movers } = view;
  const words = session.game.moveLabels(view);
  const ply = plyOf(session);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (!row || !list.current) return;
    list.current.scrollTo(0, row.offsetTop - list.current.clientHeight / 2);
    if (list.current.contains(document.activeElement)) row.focus();
  }, [ply, session.browsing.value]);

  function step(event: KeyboardEvent): void {
    const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    session.lookAt(ply + by);
  }

  return (
    <ol class="move-list" ref={list} aria-label={t("moves.list")} onKeyDown={step}>
      {moves.map((move, index) => (
        <li key={index}>
          <button
            aria-current={index + 1 === ply ? "step" : undefined}
            tabIndex={index + 1 === Math.max(ply, 1) ? 0 : -1}
            onClick={() => session.lookAt(index + 1)}
          >
            <span>{index + 1}.</span> <bdi>{session.name(movers[index] ?? 0)}</bdi> <span>{words[index]}</span>{" "}
            <span class="note">{move}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

/** Take-back and any further button, beside the sentence. The moves show only while the player looks through them. */
export function Moves({ session, children }: { session: Session; children?: ComponentChildren }) {
  const { takeback, you } = session.latest.value;
  const ply = plyOf(session);
  const [atStart, atEnd] = [ply === 0, session.review.value === null];
  const canTakeBack = takeback.possible && takeback.asked_by === null && !session.sending.value;
  return (
    <>
      <div class="table-actions">
        {you.length > 0 && !session.api.game && !session.game.hidesCards?.(session.latest.value) && (
          <IconButton
            icon="undo"
            label={t("table.take-back")}
            disabled={!canTakeBack}
            onClick={() => void session.takeBack()}
          />
        )}
        {children}
      </div>
      <nav class="moves" hidden={!session.browsing.value} aria-label={t("moves.list")}>
        <MoveList session={session} />
        <div class="steps">
          <IconButton icon="first" label={t("moves.first")} disabled={atStart} onClick={() => session.lookAt(0)} />
          <IconButton
            icon="previous"
            label={t("moves.previous")}
            disabled={atStart}
            onClick={() => session.lookAt(ply - 1)}
          />
          <IconButton icon="next" label={t("moves.next")} disabled={atEnd} onClick={() => session.lookAt(ply + 1)} />
          <button onClick={() => session.lookAt(Infinity)}>{t("moves.last")}</button>
        </div>
      </nav>
    </>
  );
}
