/** A steady turn, from choosing a block to the move that is sent. Nothing is stored until the whole move is known. */
import { computed, signal } from "@preact/signals";
import type { Colour, StackoView } from "../../../host/types";
import { sound } from "../../../lib/sound";
import { t } from "../../../lib/texts";
import type { Session } from "../../../table/session";
import { nameOf, placeOf, SLOTS, type Slot } from "../layout";
import { demandText } from "../words";

/** `from` is a place's name. A picked block peeks out of the tower; a drawn one waits above it. */
export type Step =
  | { kind: "choose" }
  | { kind: "picked"; from: string }
  | { kind: "drawn"; from: string }
  | { kind: "call"; from: string; slot: Slot }
  | { kind: "sent"; from: string };

/** How far a picked block stands out. */
export const PEEK = 0.55;
const CHOOSE: Step = { kind: "choose" };

/** The legal moves by the place that they take from, highest place first. */
export function movesByPlace(legal: string[]): Map<string, string[]> {
  const byPlace = new Map<string, string[]>();
  for (const move of [...legal].sort((a, b) => parseInt(b) - parseInt(a))) {
    const from = nameOf(placeOf(move));
    byPlace.set(from, [...(byPlace.get(from) ?? []), move]);
  }
  return byPlace;
}

export class SteadyTurn {
  private readonly state = signal<{ view: StackoView; step: Step } | undefined>(undefined);
  /** The block that a pointer or the focus rests on. */
  readonly pointedAt = signal<string | null>(null);
  /** The side slot on top that is on the left, from where the player looks. */
  readonly leftSlot = signal<Slot>("a");
  readonly choices = computed(() => movesByPlace(this.session.shown.value.legal));

  /** A step belongs to the position it was taken in, so any change of the game starts the turn afresh. */
  readonly step = computed((): Step => {
    const [state, shown] = [this.state.value, this.session.shown.value];
    const fresh = state?.view.version === shown.version && state.view.moves.length === shown.moves.length;
    return fresh ? state.step : CHOOSE;
  });

  constructor(readonly session: Session<StackoView>) {}

  /** Whether a block may be picked or drawn now. */
  get choosing(): boolean {
    return this.session.myTurn.value && ["choose", "picked"].includes(this.step.value.kind);
  }

  topples(from: string): boolean {
    return this.movesFrom(from).includes(`${from}!`);
  }

  slotsFor(from: string): Slot[] {
    return SLOTS.filter((slot) => this.movesFrom(from).some((move) => move.startsWith(`${from}-${slot}`)));
  }

  /** A press only picks a block, so that a slip of the finger or a double tap never loses a game. */
  press(from: string): void {
    if (!this.choosing) return;
    if (!this.choices.peek().has(from)) this.explainRefusal(from);
    else {
      sound.tick();
      this.go({ kind: "picked", from });
    }
  }

  draw(from: string): void {
    if (!this.choosing) return;
    const [only, ...others] = this.slotsFor(from);
    if (this.topples(from)) return void this.send(from, `${from}!`);
    this.go({ kind: "drawn", from });
    if (only && !others.length) this.lay(only);
  }

  lay(slot: Slot): void {
    const step = this.step.peek();
    if (step.kind !== "drawn") return;
    const move = `${step.from}-${slot}`;
    if (this.movesFrom(step.from).includes(move)) void this.send(step.from, move);
    else this.go({ kind: "call", from: step.from, slot });
  }

  call(colour: Colour): void {
    const step = this.step.peek();
    if (step.kind === "call") void this.send(step.from, `${step.from}-${step.slot}=${colour}`);
  }

  /** Puts the block back where it was. */
  cancel(): void {
    if (this.step.peek().kind !== "sent") this.go({ kind: "choose" });
  }

  /** Shows other devices the block in hand: slid by `offset`, or with null raised over the tower. */
  share(from: string | null, offset: number | null): void {
    const place = from === null ? undefined : placeOf(from);
    const data = place ? [place.level, SLOTS.indexOf(place.slot), ...(offset === null ? [] : [offset])] : [];
    this.session.live.stream(this.session.shown.peek().moves.length, data);
  }

  private movesFrom(from: string): string[] {
    return this.choices.value.get(from) ?? [];
  }

  private go(step: Step): void {
    this.state.value = { view: this.session.shown.peek(), step };
    if (step.kind !== "sent")
      this.share(step.kind === "choose" ? null : step.from, step.kind === "picked" ? PEEK : null);
  }

  private async send(from: string, move: string): Promise<void> {
    this.go({ kind: "sent", from });
    const problem = await this.session.play(move);
    if (!problem) return;
    this.go({ kind: "choose" });
    this.session.refuse(problem);
  }

  private explainRefusal(from: string): void {
    const { board } = this.session.shown.peek();
    const high = placeOf(from).level > board.reach;
    sound.refuse();
    this.session.flash({
      title: t(high ? "stacko.too-high" : "stacko.no-match"),
      detail: high ? t("stacko.too-high-why") : t("stacko.no-match-why", { demand: demandText(board.demand) }),
      tone: "refusal",
    });
  }
}
