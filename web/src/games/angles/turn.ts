/** A half-made move: the chosen card, how the block is turned and where it is held. None of it is game state. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { AnglesView, Direction, Problem } from "../../host/types";
import { sound } from "../../lib/sound";
import { t } from "../../lib/texts";
import { holdsTurn, movesHere } from "../../table/seating";
import type { Session } from "../../table/session";
import type { Look } from "./Card";
import { heldColour, seatColour } from "./colours";
import { distance, floorsOf, pieceOf, pointOf, turned } from "./geometry";
import type { Bearing, Piece, Point, Quarter } from "./geometry";
import { checkNotice, explainRefusal } from "./notices";
import { least, moveFor, placeToward, restingPlaces } from "./places";
import { style } from "./preferences";
import { cardWords, cellWords } from "./words";

/** How a block lies when it is picked up: flat, as it would beside the field. */
export const AT_REST = "EN";
const FIELD_CENTRE: Point = [1.5, 1.5, 0];

export class AnglesTurn {
  readonly card = signal<string | null>(null);
  /** How the block is turned. In guided play, always as the card says. */
  readonly held = signal(AT_REST);
  /** Where the block would be placed, or null while it is up in the air. */
  readonly place = signal<Piece | null>(null);
  readonly checking = signal(false);
  /** Why the host would not have the block where it is now. */
  readonly refusal = signal<Problem | null>(null);
  readonly seeThrough = signal(false);
  readonly flipped = signal(false);
  /** The way the player looks across the field, which gives the arrow keys their meaning. */
  readonly facing = signal<Bearing>("N");
  readonly guided = computed(() => this.session.inClass?.guided ?? style.value === "guided");

  /** Like the session's `myTurn`, but still true while a move is on its way, so that nothing flickers. */
  readonly active = computed(() => this.session.current.value && movesHere(this.session.shown.value));

  /** Whether the block in hand is drawn: on the player's turn, and where the coach shows a move of the past. */
  readonly showing = computed(() => this.active.value || this.session.hinted.value !== null);

  /** The seat whose cards are in the dock: the next of this device's seats to move. */
  readonly seat = computed(() => {
    const { to_move, you } = this.session.shown.value;
    return you.find((seat) => seat >= (to_move ?? 0)) ?? you[0] ?? to_move ?? 0;
  });

  readonly look = computed((): Look => {
    const view = this.session.shown.value;
    const { side, reading } = view.options;
    const colour = seatColour(view, this.seat.value);
    return { reading, colour, side: (side === "words") === this.flipped.value ? "picture" : "words" };
  });

  /** The colour of the block in hand, if there is one to draw. */
  readonly colour = computed(() => {
    const [view, card] = [this.session.shown.value, this.showing.value ? this.card.value : null];
    return card && heldColour(view, view.to_move ?? 0, card, this.place.value);
  });

  /** The same position can arrive in a new view, which must not take the card out of the player's hand. */
  private readonly position = computed(() => {
    const { version, moves } = this.session.shown.value;
    return [version, moves.length, this.guided.value].join();
  });

  readonly resting = computed(() => {
    const view = this.session.shown.value;
    return this.card.value ? restingPlaces(this.held.value, view.board.blocks, floorsOf(view)) : [];
  });

  /** The places shown to the player: the legal ones in guided play, none by the book. */
  readonly marked = computed(() => {
    const legal = new Set(this.guided.value ? this.session.shown.value.legal : []);
    return this.resting.value.filter((place) => legal.has(moveFor(place.card, place)));
  });

  /** The places that "previous" and "next" go through. */
  readonly offered = computed(() => (this.marked.value.length ? this.marked.value : this.resting.value));

  /** Which of the offered places the block is at, or -1. */
  readonly index = computed(() => this.offered.value.findIndex(({ cell }) => cell === this.place.value?.cell));

  /** Whether the player has been told, or shown, that the block cannot go where it is. */
  readonly refused = computed(() => {
    const place = this.place.value;
    return (
      place !== null &&
      (this.guided.value ? !this.marked.value.some(({ cell }) => cell === place.cell) : this.refusal.value !== null)
    );
  });

  /** Where the block last was, so that it comes back near there after a turn or a change of card. */
  private near = FIELD_CENTRE;

  constructor(readonly session: Session<AnglesView>) {}

  /** Resets for each new position, and selects a hinted move, until the returned function is called. */
  follow(): () => void {
    let begun: string | undefined;
    return effect(() => {
      const [position, hinted] = [this.position.value, this.session.hinted.value];
      untracked(() => {
        if (position !== begun) this.begin();
        if (hinted) this.offer(pieceOf(hinted.move));
      });
      begun = position;
    });
  }

  choose(card: string | null): void {
    if (!this.session.myTurn.value) return;
    sound.tick();
    // News of the last move would hide the spots.
    if (card) this.session.dismiss();
    this.take(card);
    if (card && this.guided.value) this.announcePlace();
    else if (card) this.announceHeld();
  }

  rotate(quarter: Quarter): void {
    if (!this.holding || this.guided.value) return;
    sound.tick();
    batch(() => {
      this.put(null);
      this.setChecking(false);
      this.held.value = turned(this.held.value, quarter);
    });
    this.announceHeld();
  }

  /** Lays the card against the field's red stripe, or takes it up again. */
  check(): void {
    const card = this.card.value;
    if (!card || !this.holding || this.guided.value) return;
    this.setChecking(!this.checking.value);
    if (this.checking.value) this.session.flash(checkNotice(card, this.held.value, this.look.value));
  }

  moveTo(place: Piece | undefined): void {
    if (!place || place.cell === this.place.value?.cell || !this.holding) return;
    sound.tick();
    this.put(place);
    this.announcePlace();
  }

  cycle(step: 1 | -1): void {
    const [offered, index] = [this.offered.value, this.index.value];
    this.moveTo(index < 0 ? this.nearest() : offered.at((index + step) % offered.length));
  }

  nudge(direction: Direction): void {
    const place = this.place.value;
    this.moveTo(place ? placeToward(place, direction, this.resting.value) : this.nearest());
  }

  /** Plays the block where it is. A block in the air stays there. */
  async confirm(): Promise<void> {
    const [card, place] = [this.card.value, this.place.value];
    if (!card || !place || !this.holding) return;
    this.session.dismiss();
    const problem = await this.session.play(moveFor(card, place));
    if (problem && place === this.place.value) this.refusal.value = explainRefusal(this.session, place, problem);
    else this.session.refuse(problem);
  }

  private get holding(): boolean {
    return this.session.myTurn.value && this.card.value !== null;
  }

  private begin(): void {
    const view = this.session.shown.value;
    const onlyCard = view.options.hand === "pile" && holdsTurn(view);
    this.near = FIELD_CENTRE;
    this.take(onlyCard ? (view.board.hands[this.seat.value]?.cards[0] ?? null) : null);
  }

  private take(card: string | null): void {
    batch(() => {
      this.setChecking(false);
      this.card.value = card;
      this.held.value = card && this.guided.value ? card : AT_REST;
      this.put(this.guided.value ? (this.nearest() ?? null) : null);
    });
  }

  private offer(piece: Piece): void {
    batch(() => {
      this.take(piece.card);
      this.held.value = piece.card;
      this.put(piece);
    });
  }

  private nearest(): Piece | undefined {
    return least(this.offered.value, (place) => distance(pointOf(place.cell), this.near));
  }

  private put(place: Piece | null): void {
    if (place) this.near = pointOf(place.cell);
    if (this.refusal.value) this.session.dismiss();
    batch(() => {
      this.refusal.value = null;
      this.place.value = place;
    });
  }

  private setChecking(checking: boolean): void {
    if (this.checking.value) this.session.dismiss();
    this.checking.value = checking;
  }

  private announceHeld(): void {
    this.session.announce(t("angles.say.held", { card: cardWords(this.held.value, this.look.value.reading) }));
  }

  private announcePlace(): void {
    const [offered, place] = [this.offered.value, this.place.value];
    if (!place) return;
    const params = { cell: cellWords(place.cell), index: this.index.value + 1, total: offered.length };
    this.session.announce(t(this.refused.value ? "angles.say.no-place" : "angles.say.place", params));
  }
}
