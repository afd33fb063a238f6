/** The cards in the dock, spread or in a pile, and everybody's cards in a dialog. */
import { useState } from "preact/hooks";
import type { AnglesHand } from "../../host/types";
import { t } from "../../lib/texts";
import { Dialog } from "../../ui/Dialog";
import { Card, type Look } from "./Card";
import { CARDS } from "./geometry";
import type { AnglesTurn } from "./turn";
import { cardWords } from "./words";

/** Those with a place come first, each group in compass order, so that a card is easy to find. */
export function arranged({ cards, placeable }: AnglesHand): string[] {
  const own = CARDS.filter((card) => cards.includes(card));
  return [...own.filter((card) => placeable.includes(card)), ...own.filter((card) => !placeable.includes(card))];
}

function cardLabel(card: string, stuck: boolean, { reading }: Look): string {
  return stuck ? `${cardWords(card, reading)}: ${t("angles.no-place")}` : cardWords(card, reading);
}

function Face({ card, stuck, look }: { card: string; stuck: boolean; look: Look }) {
  return (
    <>
      <Card card={card} {...look} /> {stuck && <span class="stuck-tag">{t("angles.no-place")}</span>}
    </>
  );
}

export function StillCard({ card, stuck = false, look }: { card: string; stuck?: boolean; look: Look }) {
  return (
    <span class={stuck ? "slot stuck" : "slot"} role="img" aria-label={cardLabel(card, stuck, look)} data-card={card}>
      <Face card={card} stuck={stuck} look={look} />
    </span>
  );
}

/** How far each key moves through cards that lie so many to a row. */
function stride(key: string, columns: number): number | undefined {
  const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -99, End: 99 };
  return (strides as Record<string, number>)[key];
}

/** One tab stop; the arrow keys go from card to card. */
export function Spread({ turn, hand, onChosen }: { turn: AnglesTurn; hand: AnglesHand; onChosen: () => void }) {
  const [visited, setVisited] = useState<string>();
  const cards = arranged(hand);
  const stop = cards.find((card) => card === visited) ?? cards[0];
  const look = turn.look.value;

  const walk = (event: KeyboardEvent): void => {
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
    const inFirstRow = buttons.filter((button) => button.offsetTop === buttons[0]?.offsetTop).length;
    const step = stride(event.key, inFirstRow === buttons.length ? 1 : inFirstRow);
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const index = Math.min(Math.max(buttons.indexOf(event.target as HTMLButtonElement) + step, 0), cards.length - 1);
    buttons[index]?.focus();
    if (turn.guided.value) turn.choose(cards[index] ?? null);
  };

  return (
    <div
      class="spread"
      role="toolbar"
      aria-label={t("angles.cards-of", { name: turn.session.name(turn.seat.value) })}
      onKeyDown={walk}
    >
      {cards.map((card) => {
        const stuck = !hand.placeable.includes(card);
        return (
          <button
            key={card}
            class={stuck ? "slot stuck" : "slot"}
            data-card={card}
            data-hinted={turn.session.hinted.value?.move.startsWith(card) || undefined}
            tabIndex={card === stop ? 0 : -1}
            aria-label={cardLabel(card, stuck, look)}
            aria-pressed={card === turn.card.value}
            aria-disabled={!turn.active.value}
            onFocus={() => setVisited(card)}
            onClick={() => {
              if (!turn.active.value) return;
              setVisited(card);
              if (card !== turn.card.value) turn.choose(card);
              onChosen();
            }}
          >
            <Face card={card} stuck={stuck} look={look} />
          </button>
        );
      })}
    </div>
  );
}

export function Pile({ hand, look }: { hand: AnglesHand; look: Look }) {
  const [top] = hand.cards;
  return (
    <div class="pile" data-depth={Math.min(hand.size, 3)}>
      {top && <StillCard card={top} stuck={!hand.placeable.includes(top)} look={look} />}
    </div>
  );
}

export function AllCards({ turn, onClose }: { turn: AnglesTurn; onClose: () => void }) {
  const look = turn.look.value;
  return (
    <Dialog title={t("angles.all-cards")} onClose={onClose} wide>
      {turn.session.shown.value.board.hands.map((hand, seat) => (
        <section class="open-hand" key={seat}>
          <h3>
            <bdi>{turn.session.name(seat)}</bdi>{" "}
            <span class="note">{t("angles.cards-left", { count: hand.size })}</span>
          </h3>
          <div>
            {arranged(hand).map((card) => (
              <StillCard key={card} card={card} stuck={!hand.placeable.includes(card)} look={look} />
            ))}
          </div>
          {hand.bottom.length > 0 && <p class="note">{t("angles.at-the-bottom")}</p>}
          <div>
            {hand.bottom.map((card) => (
              <StillCard key={card} card={card} look={look} />
            ))}
          </div>
        </section>
      ))}
    </Dialog>
  );
}
