/** Turns a pointer's movements into commands for the hand. */
import { signal, type ReadonlySignal } from "@preact/signals";
import { Plane, Vector2, Vector3, type Object3D } from "three";
import type { StackoBoard } from "../../../host/types";
import type { Gestures, Grab, Pointer } from "../../../stage/input";
import type { Stage } from "../../../stage/stage";
import { placeOf } from "../layout";
import type { SimulationState } from "../physics/messages";
import { placeOfId } from "../physics/setup";
import { UP } from "../physics/stack";
import type { Tower } from "../tower";
import type { HandsTurn } from "./turn";

/** The least pointer travel for one block's width, so that a small picture does not make the controls too sensitive. */
const PIXELS_PER_WIDTH = { pulling: 38, laying: 70 };
const GRIP_PIXELS = 8;

/** What the gestures need of the stage, the tower and the turn. The benchmark has these without a browser. */
type Screen = Pick<Stage, "camera" | "project"> & { orbit: { azimuth: number } };
type Blocks = Pick<Tower, "pick"> & { meshById(id: number): Object3D };
type Turn = Pick<HandsTurn, "mine" | "phase" | "command"> & {
  report: ReadonlySignal<SimulationState | null>;
  session: { shown: ReadonlySignal<{ board: StackoBoard }> };
};

export class HandGestures implements Gestures {
  /** The block under the mouse. */
  readonly pointedAt = signal<number | null>(null);
  /** While pulling: the point on the block that is held, in the block's own frame, and the pointer. */
  readonly hold = signal<{ id: number; point: Vector3; at: Vector2 } | null>(null);
  /** False while the tower is not yet as the simulation has it. */
  ready = true;

  constructor(
    private readonly stage: Screen,
    private readonly tower: Blocks,
    private readonly turn: Turn,
    private readonly onRefusal: (why: "too-high" | "drawn") => void,
  ) {}

  hover(pointer: Pointer | null): boolean {
    const id = pointer && this.turn.mine.peek() ? this.tower.pick(pointer.ray)?.id : undefined;
    this.pointedAt.value = id !== undefined && !this.refusal(id) ? id : null;
    return this.pointedAt.peek() !== null;
  }

  tap(pointer: Pointer): void {
    const id = this.tower.pick(pointer.ray)?.id;
    const why = id !== undefined && this.turn.mine.peek() && this.turn.phase.peek() === "free" && this.refusal(id);
    if (why) this.onRefusal(why);
  }

  grab(pointer: Pointer): Grab | null {
    const phase = this.turn.phase.peek();
    if (!this.ready || !this.turn.mine.peek()) return null;
    if (phase === "hovering" || phase === "carrying") return this.steering(pointer);
    if (phase !== "free" && phase !== "testing" && phase !== "pulling") return null;
    const hit = this.tower.pick(pointer.ray);
    return hit && !this.refusal(hit.id) ? this.pulling(pointer, hit.id, hit.point) : null;
  }

  private refusal(id: number): "too-high" | "drawn" | undefined {
    const [board, report] = [this.turn.session.shown.peek().board, this.turn.report.peek()];
    if (report?.drawn && report.id !== id) return "drawn";
    return placeOf(placeOfId(board, id)).level > board.reach ? "too-high" : undefined;
  }

  private pulling(start: Pointer, id: number, point: Vector3): Grab {
    const { stage, turn } = this;
    const mesh = this.tower.meshById(id);
    const axis = new Vector3(1, 0, 0).applyQuaternion(mesh.quaternion).setY(0);
    if (axis.x + axis.z < 0) axis.negate();
    const onScreen = (way: Vector3): Vector2 => stage.project(point.clone().add(way)).sub(stage.project(point));
    const seen = onScreen(axis);
    const pixels = Math.max(seen.length(), PIXELS_PER_WIDTH.pulling);
    const along = seen.length() > 0.5 ? seen.normalize() : new Vector2(0, 1);
    const sideways = Math.sign(along.cross(onScreen(new Vector3(-axis.z, 0, axis.x)))) || 1;
    const held = mesh.worldToLocal(point.clone());
    let gripped = false;
    /** A finger that stays down goes on to steer the block that it drew. */
    let steering: { grab: Grab; from: Vector2 } | undefined;

    const letGo = (cancelled: boolean, time?: number): void => {
      if (gripped) turn.command({ kind: "release", cancelled }, time);
      this.hold.value = null;
    };
    return {
      move: (pointer) => {
        const { at, time } = pointer;
        if (gripped && turn.phase.peek() === "hovering") steering ??= { grab: this.steering(pointer), from: at };
        if (steering) return steering.grab.move(pointer);
        const way = at.clone().sub(start.at);
        if (!gripped && way.length() <= GRIP_PIXELS) return;
        if (!gripped) turn.command({ kind: "grip", id }, time);
        gripped = true;
        turn.command(
          { kind: "pull", along: way.dot(along) / pixels, aside: (sideways * along.cross(way)) / pixels },
          time,
        );
        this.hold.value = { id, point: held, at };
      },
      release: (pointer, tapped) => {
        const { at, time } = pointer;
        if (steering && at.distanceTo(steering.from) > GRIP_PIXELS) steering.grab.release(pointer, false);
        if (tapped && !gripped)
          turn.command({ kind: "tap", id, sense: -Math.sign(axis.dot(stage.camera.position)) || 1 }, time);
        letGo(false, time);
      },
      cancel: () => letGo(true),
    };
  }

  /** A drag anywhere steers the block, so that the finger need not hide it. Only a release over the stage lays it. */
  private steering(start: Pointer): Grab {
    let last = start.at;
    return {
      move: ({ at, time }) => {
        const step = at
          .clone()
          .sub(last)
          .divideScalar(PIXELS_PER_WIDTH.laying)
          .rotateAround(new Vector2(), -this.stage.orbit.azimuth);
        last = at;
        this.turn.command({ kind: "steer", x: step.x, z: step.y }, time);
      },
      release: (pointer, tapped) => {
        if (pointer.inside)
          this.turn.command({ kind: "lay", at: tapped ? this.onTop(pointer) : undefined }, pointer.time);
      },
      cancel: () => undefined,
    };
  }

  /** Where a pointer is, at the height of the free slots. */
  private onTop({ ray }: Pointer): { x: number; z: number } | undefined {
    const [slot] = this.turn.report.peek()?.slots ?? [];
    const point = slot && ray.ray.intersectPlane(new Plane(UP, -slot[1]), new Vector3());
    return point ? { x: point.x, z: point.z } : undefined;
  }
}
