/** Taps, drags and swipes on the 3D picture, turned into places and quarter turns. */
import type { Object3D, Vector2 } from "three";
import type { Gestures, Grab, Pointer } from "../../../stage/input";
import type { Stage } from "../../../stage/stage";
import { foot, pointOf, type Piece } from "../geometry";
import { least, placeOver } from "../places";
import { swipe } from "../swipe";
import type { AnglesTurn } from "../turn";
import { cellHit, centreOf, orientationOf } from "./block";
import type { Cage, Ghost } from "./ghost";
import { spotOf } from "./marks";

/** In CSS pixels: how near counts as on a dot or on the block. */
const REACH = { dot: 24, block: 34 };
/** In CSS pixels: how much a drag favours a marked place, and the block's current place. */
const PULL = { marked: 30, present: 6 };

interface Parts {
  ghost: Ghost;
  preview: Cage;
  /** What a pointer can land on: the field and the blocks that are not seen through. */
  surfaces: () => Object3D[];
}

export class AnglesGestures implements Gestures {
  constructor(
    private readonly stage: Stage,
    private readonly turn: AnglesTurn,
    private readonly parts: Parts,
    /** Runs once a pointer has put the block somewhere. */
    private readonly onPlaced: () => void,
  ) {}

  hover(pointer: Pointer | null): boolean {
    const place = pointer && this.holding ? this.pick(pointer) : undefined;
    this.preview(place?.cell === this.turn.place.value?.cell ? undefined : place);
    return place !== undefined || (pointer !== null && this.holding && this.onBlock(pointer));
  }

  tap(pointer: Pointer): void {
    const place = this.holding ? this.pick(pointer) : undefined;
    if (!place) return;
    this.preview(undefined);
    this.turn.moveTo(place);
    this.onPlaced();
  }

  grab(pointer: Pointer): Grab | null {
    if (!this.holding || !this.onBlock(pointer)) return null;
    this.preview(undefined);
    const place = this.turn.place.value;
    return place ? this.drag(pointer, place) : this.swipe(pointer);
  }

  private get holding(): boolean {
    return this.turn.active.value && this.turn.card.value !== null;
  }

  private onBlock({ ray, at, touch }: Pointer): boolean {
    const { ghost } = this.parts;
    const near = touch && this.stage.project(ghost.middle).distanceTo(at) < REACH.block;
    return near || ray.intersectObject(ghost.block, false).length > 0;
  }

  private away(place: Piece, from: Vector2): number {
    return this.stage.project(spotOf(place)).distanceTo(from);
  }

  /** The dot under the pointer, even one behind the tower; else a place against the surface that it points at. */
  private pick({ at, ray }: Pointer): Piece | undefined {
    const { marked, resting } = this.turn;
    const dot = least(marked.value, (place) => this.away(place, at));
    if (dot && this.away(dot, at) < REACH.dot) return dot;
    const cell = cellHit(ray, this.parts.surfaces());
    return cell && placeOver(cell, resting.value, marked.value);
  }

  private drag(start: Pointer, from: Piece): Grab {
    const { turn } = this;
    const grip = this.stage.project(spotOf(from)).sub(start.at);
    const cost = (place: Piece, aim: Vector2): number =>
      this.away(place, aim) +
      // Of two places in line with the eye, the one on the block's own floor is the likelier.
      Math.abs(foot(place)[2] - foot(from)[2]) -
      (turn.marked.value.includes(place) ? PULL.marked : 0) -
      (place.cell === turn.place.value?.cell ? PULL.present : 0);
    return {
      move: ({ at }) => {
        if (at.distanceTo(start.at) < 8 && turn.place.value === from) return;
        turn.moveTo(least(turn.resting.value, (place) => cost(place, at.clone().add(grip))));
      },
      release: (pointer, tapped) => (tapped ? this.tap(pointer) : this.onPlaced()),
      cancel: () => turn.moveTo(from),
    };
  }

  private swipe(start: Pointer): Grab {
    const follow = swipe(start.at, this.turn.facing.value, (quarter) => this.turn.rotate(quarter));
    return { move: ({ at }) => follow(at), release: () => undefined, cancel: () => undefined };
  }

  private preview(place: Piece | undefined): void {
    const { preview } = this.parts;
    const at = place && centreOf(pointOf(place.cell));
    if (at ? preview.visible && at.equals(preview.position) : !preview.visible) return;
    preview.visible = place !== undefined;
    if (place && at) {
      preview.position.copy(at);
      preview.quaternion.copy(orientationOf(place.card));
    }
    this.stage.invalidate();
  }
}
