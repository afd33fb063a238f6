/** The controls: cards or the turning pad above, and below them a row that never changes its shape. */
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { AnglesHand } from "../../host/types";
import { t } from "../../lib/texts";
import { Button, Icon, IconButton } from "../../ui/Icon";
import { useTapGuard } from "../../ui/useTapGuard";
import { pieceOf } from "./geometry";
import { AllCards, Pile, Spread, StillCard } from "./Hand";
import { press } from "./keys";
import { coordinates } from "./preferences";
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
          <Button
            class="captioned"
            icon="person"
            label={t("angles.all-cards.short")}
            aria-label={t("angles.all-cards")}
            onClick={() => setShowAll(true)}
          />
          <Button
            class="captioned"
            icon="flip"
            label={t("angles.flip.short")}
            aria-label={t("angles.flip")}
            onClick={() => (turn.flipped.value = !turn.flipped.value)}
          />
          <Spots turn={turn} />
          <Confirm turn={turn} confirm={confirm} />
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

/** The buttons that move the block from spot to spot. For a block in the air, one button takes the room of both. */
function Spots({ turn }: { turn: AnglesTurn }) {
  const ready = turn.active.value && turn.offered.value.length > 0;
  const inTheAir = !turn.guided.value && turn.card.value !== null && !turn.place.value;
  const label = t(inTheAir ? "angles.lower" : "angles.next");
  return (
    <div class="spots">
      {!inTheAir && (
        <IconButton icon="previous" label={t("angles.previous")} disabled={!ready} onClick={() => turn.cycle(-1)} />
      )}
      <button
        class={inTheAir ? "next-spot primary" : "next-spot"}
        aria-label={label}
        title={label}
        aria-disabled={!ready}
        onClick={() => turn.cycle(1)}
      >
        {inTheAir ? label : <Icon name="next" />}
      </button>
    </div>
  );
}

/** The only button that plays a move. No other button ever lies where it does. */
function Confirm({ turn, confirm }: Props) {
  const place = turn.active.value ? turn.place.value : null;
  const [total, index] = [turn.offered.value.length, turn.index.value];
  const hinted = turn.session.hinted.value && pieceOf(turn.session.hinted.value.move);
  const asking = turn.guided.value && turn.refused.value;
  // With piles, the next player's block is ready at once, so a double tap would play it too.
  const guard = useTapGuard(turn.session.shown.value.version);
  return (
    <button
      ref={confirm}
      class={turn.refused.value || !place ? "confirm" : "confirm primary"}
      data-cell={place?.cell}
      data-hinted={(hinted && hinted.card === place?.card && hinted.cell === place.cell) || undefined}
      aria-disabled={!place}
      aria-describedby="angles-keys"
      onClick={guard(() => turn.confirm())}
    >
      {t(asking ? "angles.why-not" : "angles.place")}
      {place && (
        <small class={coordinates.value === "shown" ? undefined : "unseen"}>
          {index < 0 || asking ? place.cell : `${place.cell} · ${index + 1}/${total}`}
        </small>
      )}
    </button>
  );
}
