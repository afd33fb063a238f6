/** The cards in the dock, spread or in a pile, and everybody's cards in a dialog. */
import { useState } from "preact/hooks";
import type { AnglesHand } from "../../host/types";
import { muted } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { Dialog } from "../../ui/Dialog";
import { Button } from "../../ui/Icon";
import { Card, type Look } from "./Card";
import { seatColour } from "./colours";
import { CARDS } from "./geometry";
import { readAloud, voice } from "./speech";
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

/** On a phone the cards lie in pages of two rows. Only a player who is alone has a second page. */
const [COLUMNS, PAGE] = [6, 12];
/** So many cards fit in one row at their full size. */
const FEW = 4;

function gridPlace(index: number, count: number): Record<string, number> {
  const columns = Math.min(COLUMNS, Math.ceil(count / 2));
  return {
    "--row": Math.floor((index % PAGE) / columns) + 1,
    "--column": Math.floor(index / PAGE) * COLUMNS + (index % columns) + 1,
  };
}

/** The card that a key leads to. Undefined if the key does not move among cards. */
function reached(key: string, from: HTMLElement, all: HTMLElement[]): HTMLElement | undefined {
  const column = all.filter((card) => card.offsetLeft === from.offsetLeft);
  const step = (line: HTMLElement[], by: number): HTMLElement => line[line.indexOf(from) + by] ?? from;
  return {
    ArrowLeft: step(all, -1),
    ArrowRight: step(all, 1),
    ArrowUp: step(column, -1),
    ArrowDown: step(column, 1),
    Home: all[0],
    End: all.at(-1),
  }[key];
}

/** One tab stop; the arrow keys go from card to card. */
export function Spread({ turn, hand, onChosen }: { turn: AnglesTurn; hand: AnglesHand; onChosen: () => void }) {
  const [visited, setVisited] = useState<string>();
  const cards = arranged(hand);
  const stop = cards.find((card) => card === visited) ?? cards[0];
  const look = turn.look.value;

  const walk = (event: KeyboardEvent): void => {
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
    const next = reached(event.key, event.target as HTMLElement, buttons);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    next.focus();
    if (turn.guided.value) turn.choose(next.dataset.card ?? null);
  };

  return (
    <div
      class={cards.length > FEW ? "spread many" : "spread"}
      data-pages={Math.ceil(cards.length / PAGE)}
      role="toolbar"
      aria-label={t("angles.cards-of", { name: turn.session.name(turn.seat.value) })}
      onKeyDown={walk}
    >
      {cards.map((card, index) => {
        const stuck = !hand.placeable.includes(card);
        return (
          <button
            key={card}
            class={stuck ? "slot stuck" : "slot"}
            style={gridPlace(index, cards.length)}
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
  const view = turn.session.shown.value;
  const lookOf = (seat: number): Look => ({ ...turn.look.value, colour: seatColour(view, seat) });
  return (
    <Dialog title={t("angles.all-cards")} onClose={onClose} wide>
      {voice.value && (
        <Button
          icon={readAloud.value && !muted.value ? "check" : "speak"}
          label={t(muted.value ? "angles.aloud.muted" : "angles.aloud")}
          disabled={muted.value}
          aria-pressed={readAloud.value && !muted.value}
          onClick={() => (readAloud.value = !readAloud.value)}
        />
      )}
      {view.board.hands.map((hand, seat) => (
        <section class="open-hand" key={seat}>
          <h3>
            <bdi>{turn.session.name(seat)}</bdi>{" "}
            <span class="note">{t("angles.cards-left", { count: hand.size })}</span>
          </h3>
          <div>
            {arranged(hand).map((card) => (
              <StillCard key={card} card={card} stuck={!hand.placeable.includes(card)} look={lookOf(seat)} />
            ))}
          </div>
          {hand.bottom.length > 0 && <p class="note">{t("angles.at-the-bottom")}</p>}
          <div>
            {hand.bottom.map((card) => (
              <StillCard key={card} card={card} look={lookOf(seat)} />
            ))}
          </div>
        </section>
      ))}
    </Dialog>
  );
}
