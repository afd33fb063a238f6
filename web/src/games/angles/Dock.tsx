/** The controls: cards or the turning pad above, and below them a row that never changes its shape. */
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { AnglesHand } from "../../host/types";
import { muted } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { Button, IconButton } from "../../ui/Icon";
import { pieceOf } from "./geometry";
import { AllCards, Pile, Spread, StillCard } from "./Hand";
import { press } from "./keys";
import { readAloud, voice } from "./speech";
import type { AnglesTurn } from "./turn";
import { TurnPad } from "./TurnPad";

interface Props {
  turn: AnglesTurn;
  /** The button that places the block. It is always there, so the focus has somewhere to wait between turns. */
  confirm: RefObject<HTMLButtonElement | null>;
}

export function Dock({ turn, confirm }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const [showAll, setShowAll] = useState(false);
  const { board, options, moves } = turn.session.shown.value;
  const hand = board.hands[turn.seat.value];
  const pile = options.hand === "pile";
  const turning = !turn.guided.value && turn.card.value !== null;
  const choosing = turn.active.value && turn.card.value === null;

  const focusCards = (): void => root.current?.querySelector<HTMLElement>(".spread [tabindex='0']")?.focus();
  const focusConfirm = (): void => confirm.current?.focus({ preventScroll: true });
  const focused = useRef(false);
  focused.current = root.current?.contains(document.activeElement) ?? false;
  useLayoutEffect(() => {
    // The control that had the focus may be gone: a card that was played, or the turning pad.
    if (focused.current && document.activeElement === document.body) focusConfirm();
    if (choosing && document.activeElement === confirm.current) focusCards();
  }, [choosing, turning, moves.length, turn.seat.value]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape" && !pile) {
      focusConfirm();
      turn.choose(null);
      focusCards();
    } else if (!press(turn, event.key) && !(event.key === "Enter" && event.repeat)) return;
    // A held Enter would otherwise choose a card and place it in one go.
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <>
      <div class="angles-dock" ref={root} onKeyDown={onKeyDown}>
        {hand && (turning || pile) && <CardInPlay turn={turn} hand={hand} pile={pile} turning={turning} />}
        {hand && !turning && !pile && <Spread turn={turn} hand={hand} onChosen={focusConfirm} />}
        <div class="actions">
          <Placing turn={turn} confirm={confirm} />
          <CardTools turn={turn} onShowAll={board.hands.length > 1 || pile ? () => setShowAll(true) : undefined} />
        </div>
        <p class="keys note" id="angles-keys">
          {t(turning && !turn.place.value ? "angles.keys.turn" : "angles.keys.place")}
        </p>
      </div>
      {showAll && <AllCards turn={turn} onClose={() => setShowAll(false)} />}
    </>
  );
}

/** The card in play and, when playing by the book, the controls that turn its block. */
function CardInPlay(props: { turn: AnglesTurn; hand: AnglesHand; pile: boolean; turning: boolean }) {
  const { turn, hand, pile, turning } = props;
  const [card, look] = [turn.card.value, turn.look.value];
  return (
    <div class={turning ? "bench turning" : "bench"}>
      {pile ? (
        <Pile hand={hand} look={look} />
      ) : (
        card && <StillCard card={card} stuck={!hand.placeable.includes(card)} look={look} />
      )}
      {turning ? (
        <>
          <TurnPad facing={turn.facing.value} onTurn={(quarter) => turn.rotate(quarter)} />
          <div class="aside">
            <button class="check" aria-pressed={turn.checking.value} onClick={() => turn.check()}>
              <span class="stripe" />
              {t("angles.check")}
            </button>
            {!pile && <Button icon="back" label={t("angles.cards")} onClick={() => turn.choose(null)} />}
          </div>
        </>
      ) : (
        <p>
          <strong>{t("angles.cards-left", { count: hand.size })}</strong>
          <span class="note">{t("angles.pile-note")}</span>
        </p>
      )}
    </div>
  );
}

function Placing({ turn, confirm }: Props) {
  const [place, total, index] = [turn.place.value, turn.offered.value.length, turn.index.value];
  const ready = turn.active.value && total > 0;
  const hinted = turn.session.hinted.value && pieceOf(turn.session.hinted.value.move);
  const asking = turn.guided.value && turn.refused.value;
  const label = asking ? "angles.why-not" : ready && !place ? "angles.lower" : "angles.place";
  return (
    <div class="placing">
      <IconButton icon="previous" label={t("angles.previous")} disabled={!ready} onClick={() => turn.cycle(-1)} />
      <button
        ref={confirm}
        class={turn.refused.value || !place ? "confirm" : "confirm primary"}
        data-cell={ready ? place?.cell : undefined}
        data-hinted={(ready && hinted && hinted.card === place?.card && hinted.cell === place.cell) || undefined}
        aria-disabled={!ready}
        aria-describedby="angles-keys"
        onClick={() => void turn.confirm()}
      >
        {t(label)}
        {ready && place && <small>{index < 0 || asking ? place.cell : `${place.cell} · ${index + 1}/${total}`}</small>}
      </button>
      <IconButton icon="next" label={t("angles.next")} disabled={!ready} onClick={() => turn.cycle(1)} />
    </div>
  );
}

function CardTools({ turn, onShowAll }: { turn: AnglesTurn; onShowAll?: () => void }) {
  return (
    <div class="card-tools">
      <IconButton icon="flip" label={t("angles.flip")} onClick={() => (turn.flipped.value = !turn.flipped.value)} />
      {voice.value && (
        <IconButton
          icon="speak"
          label={t(muted.value ? "angles.aloud.muted" : "angles.aloud")}
          disabled={muted.value}
          pressed={readAloud.value && !muted.value}
          onClick={() => (readAloud.value = !readAloud.value)}
        />
      )}
      {onShowAll && <IconButton icon="person" label={t("angles.all-cards")} onClick={onShowAll} />}
    </div>
  );
}
