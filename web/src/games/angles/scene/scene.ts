/** Puts the 3D parts on a stage and keeps them in step with the turn. */
import { computed, effect, signal } from "@preact/signals";
import { MathUtils, type Vector3 } from "three";
import { ease, type Stage } from "../../../stage/stage";
import { MoveAnimator } from "../animator";
import { UNPLACED } from "../colours";
import { cubes, floorsOf, foot, height, turnBearing } from "../geometry";
import { blamedCards } from "../notices";
import { coordinates } from "../preferences";
import { AT_REST, type AnglesTurn } from "../turn";
import { directionWord } from "../words";
import { BlockKit, orientationOf } from "./block";
import { Field } from "./field";
import { AnglesGestures } from "./gestures";
import { Cage, Ghost } from "./ghost";
import { font } from "./labels";
import { BarredWays, Dots, LaidCard, spotOf } from "./marks";
import { rock, Tower } from "./tower";

/** From the red stripe and a little to the east, as on the cards' pictures. */
const HOME = { azimuth: 0.36, elevation: 0.54 };
/** How far from the field's centre the picture reaches: round the tower, or round a laid card or a lifted block too. */
const RADIUS = { tower: 2.8, wide: 4.9 };
const GLASS = 0.16;

export class AnglesScene {
  private readonly kit = new BlockKit();
  private readonly field: Field;
  private readonly dots = new Dots();
  private readonly barred = new BarredWays();
  private readonly laid = new LaidCard();
  /** The card's own orientation, shown over the held block during a check. */
  private readonly pattern = new Cage("#d2281e", 0.06, 0.55);
  private readonly preview = new Cage("#14539c", 0.03, 0.3);
  private readonly tower: Tower;
  private readonly ghost: Ghost;
  private readonly towerChanges = signal(0);
  private readonly fontChanges = signal(0);
  private framed = false;

  constructor(
    private readonly stage: Stage,
    private readonly turn: AnglesTurn,
    onPlaced: () => void,
  ) {
    this.field = new Field(floorsOf(turn.session.shown.peek()));
    const tower = (this.tower = new Tower(stage, this.kit));
    const ghost = (this.ghost = new Ghost(stage, this.kit, AT_REST));
    const surfaces = () => [this.field.top, ...tower.blocks.filter((block) => !block.material.transparent)];
    tower.onChange = () => (this.towerChanges.value = this.towerChanges.peek() + 1);
    Object.assign(stage.orbit, HOME);
    stage.scene.add(this.field, tower, ghost, this.dots, this.barred, this.laid, this.pattern, this.preview);
    stage.gestures = new AnglesGestures(stage, turn, { ghost, preview: this.preview, surfaces }, onPlaced);
    stage.beforeDraw = () => this.faceCamera();
    stage.landmarks((name) => this.landmark(name));
  }

  /** Draws the game until the returned function is called. */
  run(): () => void {
    const { session, active, checking, card } = this.turn;
    const checked = computed(() => (active.value && checking.value ? card.value : null));
    const stops = [
      session.attach(new MoveAnimator(session, this.tower)),
      effect(() => this.writeWords()),
      effect(() => this.showHeld()),
      effect(() => this.restyleTower()),
      effect(() => this.frame()),
      effect(() => this.showRefusal()),
      effect(() => this.layCard(checked.value)),
      effect(() => this.loadFont()),
    ];
    return () => {
      for (const stop of stops) stop();
      this.kit.dispose();
    };
  }

  private writeWords(): void {
    void this.fontChanges.value;
    this.field.write();
    this.stage.invalidate();
  }

  /** A canvas does not wait for its font, so the words are written again once it has come. */
  private loadFont(): void {
    const rewrite = (): number => (this.fontChanges.value += 1);
    document.fonts.load(font(44), directionWord("N") + directionWord("S")).then(rewrite, rewrite);
  }

  private showHeld(): void {
    const { held, place, refused, marked, refusal } = this.turn;
    void this.towerChanges.value;
    const colour = this.turn.colour.value;
    const cell = place.value?.cell ?? null;
    // The far signs sink a floor, to stay clear of a block in the air.
    this.field.floorsBuilt = this.tower.floors - (colour && !cell ? 1 : 0);
    this.ghost.air.y = this.airHeight;
    // Once the server has said which blocks are at fault, only those are striped.
    const striped = refusal.value ? (refusal.value.tipping?.includes(held.value) ?? false) : refused.value;
    this.ghost.hold(colour ? { card: held.value, cell, colour: cell ? UNPLACED : colour, striped } : null);
    this.dots.mark(colour ? marked.value.filter((other) => other.cell !== cell) : []);
    this.preview.visible = false;
  }

  /**
   * See-through mode leaves solid the blocks that are wholly under the held one. When every way in is barred, only the
   * blocks that bar it stay solid.
   */
  private restyleTower(): void {
    const { active, showing, place, refusal, seeThrough } = this.turn;
    void this.towerChanges.value;
    const blamed = blamedCards(active.value ? refusal.value : null);
    const solidFloors = showing.value && place.value ? foot(place.value)[2] : 0;
    const showBlame = blamed.length > 0 && refusal.value?.barred !== undefined;
    for (const block of this.tower.blocks) {
      const striped = blamed.includes(block.piece.card);
      const above = cubes(block.piece).some((cube) => cube[2] >= solidFloors);
      const glass = !striped && (showBlame || (above && seeThrough.value));
      block.restyle({ striped, opacity: glass ? GLASS : 1 });
    }
    this.stage.invalidate();
  }

  /** Where the middle of a block in the air is. */
  private get airHeight(): number {
    return Math.max(this.tower.floors + 2.3, 3.8);
  }

  /** Frames the tower with every place of the block in hand, so that the camera rests while the block is moved. */
  private frame(): void {
    const { active, showing, card, place, offered, checking, refusal, session } = this.turn;
    void this.towerChanges.value;
    const { floors, lifted } = this.tower;
    const holding = showing.value && card.value !== null;
    const places = holding ? offered.value : [];
    const shown = Math.min(Math.max(floors + 1, height(places), 2), floorsOf(session.shown.value));
    const above = lifted ? floors + 3.9 : holding && !place.value ? this.airHeight + 1.2 : 0;
    const top = Math.max(shown + 0.2, above, refusal.value?.barred ? floors + 1.6 : 0);
    const radius = lifted || refusal.value?.barred || (active.value && checking.value) ? RADIUS.wide : RADIUS.tower;
    Object.assign(this.field, {
      floorsShown: shown,
      numbered: coordinates.value === "shown" || session.hinted.value !== null,
    });
    this.stage.frame({ base: -0.3, height: top + 0.3, radius }, this.framed ? 500 : 0);
    this.stage.invalidate();
    this.framed = true;
  }

  private showRefusal(): void {
    const refusal = this.turn.active.value ? this.turn.refusal.value : null;
    const place = this.turn.place.peek();
    this.barred.point(refusal?.barred ? place : null, this.tower.floors);
    if (!place || !refusal?.tipping) return;
    this.tower.wobble(refusal.tipping);
    if (refusal.tipping.includes(place.card)) void rock(this.stage, (tilt) => this.ghost.tilt(tilt));
  }

  private layCard(card: string | null): void {
    const { stage, laid } = this;
    laid.lay(card, this.turn.look.peek().colour);
    this.pattern.visible = card !== null;
    stage.invalidate();
    if (!card) return;
    this.pattern.quaternion.copy(orientationOf(card));
    void stage.tween(450, (share) => laid.slide(share), ease.out);
    // The picture is drawn from the red stripe, so the player is walked round to it.
    void stage.turn(MathUtils.euclideanModulo(HOME.azimuth - stage.orbit.azimuth + Math.PI, 2 * Math.PI) - Math.PI);
  }

  /** Frames the field in the width that the camera's buttons leave. The table top still runs on under them. */
  private keepClearOfTools(): void {
    const { canvas, camera, orbit } = this.stage;
    const { clientWidth: width, clientHeight: height } = canvas;
    const tools = canvas.parentElement?.querySelector<HTMLElement>(".tools");
    if (!tools || width <= 2 * tools.offsetWidth) return;
    // On the left they may lie over the plate's rim. On the right, the sign for east needs room too.
    const onLeft = tools.offsetLeft < width / 2;
    const taken = tools.offsetWidth * (onLeft ? 0.6 : 1.2);
    camera.setViewOffset(width - taken, height, onLeft ? -taken : 0, 0, width, height);
    orbit.place();
  }

  private faceCamera(): void {
    const { orbit, camera } = this.stage;
    this.keepClearOfTools();
    this.field.face(this.stage);
    this.dots.keepClearOf(this.ghost.block, camera);
    this.barred.face(camera);
    this.pattern.position.copy(this.ghost.position);
    this.turn.facing.value = turnBearing("N", -Math.round(orbit.azimuth / (Math.PI / 2)) % 4);
  }

  /** `block` is the held block. `b3.2` is the spot of the place with its corner there, and `dot b3.2` its dot, if drawn. */
  private landmark(name: string): Vector3 | undefined {
    if (name === "block") return this.ghost.visible ? this.ghost.position : undefined;
    if (name.startsWith("dot "))
      return this.dots.children.find((dot) => dot.visible && `dot ${dot.name}` === name)?.position;
    const place = this.turn.resting.value.find(({ cell }) => cell === name);
    return place && spotOf(place);
  }
}
