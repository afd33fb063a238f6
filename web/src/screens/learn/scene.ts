/** The field and the task's blocks in 3D. One scene serves all the tasks of a run. */
import { effect, signal, type ReadonlySignal } from "@preact/signals";
import { Plane, Vector3 } from "three";
import { BEARINGS, height, pointOf, turnBearing } from "../../games/angles/geometry";
import { Block, BlockKit, cellAround, cellHit, centreOf, orientationOf } from "../../games/angles/scene/block";
import { Field } from "../../games/angles/scene/field";
import { Ghost } from "../../games/angles/scene/ghost";
import { font } from "../../games/angles/scene/labels";
import { rock } from "../../games/angles/scene/tower";
import { swipe } from "../../games/angles/swipe";
import { directionWord } from "../../games/angles/words";
import type { Grab, Pointer } from "../../stage/input";
import type { Stage } from "../../stage/stage";
import type { TaskState } from "./taskState";

/** A little to the right of straight on, as on the cards' pictures. */
const HOME = { azimuth: 0.36, elevation: 0.55 };
const QUARTER = Math.PI / 2;
/** In CSS pixels: how near its middle counts as on a block in the air. */
const REACH = 70;

export class LessonScene {
  private readonly kit = new BlockKit();
  private readonly field = new Field();
  private readonly ghost: Ghost;
  private readonly fontChanges = signal(0);
  private blocks: Block[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly current: ReadonlySignal<TaskState>,
  ) {
    this.ghost = new Ghost(stage, this.kit, this.work.held.peek().card);
    stage.scene.add(this.field, this.ghost);
    stage.gestures = {
      hover: (pointer) => pointer !== null && this.work.turnable && this.onBlock(pointer),
      grab: (pointer) => this.grab(pointer),
      tap: (pointer) => this.tap(pointer),
    };
    stage.beforeDraw = () => {
      this.field.face(stage);
      this.work.facing.value = turnBearing("N", -Math.round(stage.orbit.azimuth / QUARTER) % 4);
    };
    // `block` is the held block; a cell such as `b3.1` is the middle of its underside.
    stage.landmarks((name) =>
      name === "block" ? this.ghost.middle : centreOf(pointOf(name)).sub(new Vector3(0, 0.5, 0)),
    );
  }

  /** Draws the tasks until the returned function is called. */
  run(): () => void {
    const rewrite = (): number => (this.fontChanges.value += 1);
    document.fonts.load(font(44), directionWord("N") + directionWord("S")).then(rewrite, rewrite);
    const stops = [effect(() => this.write()), effect(() => this.aim()), effect(() => this.show())];
    return () => {
      for (const stop of stops) stop();
      this.kit.dispose();
    };
  }

  private get work(): TaskState {
    return this.current.peek();
  }

  private write(): void {
    void this.fontChanges.value;
    this.field.write();
    this.stage.invalidate();
  }

  private aim(): void {
    const azimuth = HOME.azimuth - BEARINGS.indexOf(this.current.value.task.facing) * QUARTER;
    Object.assign(this.stage.orbit, HOME, { azimuth });
    this.stage.invalidate();
  }

  private show(): void {
    const { task, held, blocks, tipping, labels, colour } = this.current.value;
    const { stage, ghost, field } = this;
    for (const block of this.blocks) block.discard();
    this.blocks = blocks.value.map((piece) => {
      const block = new Block(this.kit, piece);
      block.restyle(piece);
      stage.scene.add(block);
      if (piece.striped) void rock(stage, (tilt) => block.quaternion.copy(tilt).multiply(orientationOf(piece.card)));
      return block;
    });
    const { card, cell } = held.value;
    const floors = height(blocks.value);
    const built = height(cell ? [...blocks.value, { card, cell }] : blocks.value);
    const striped = tipping.value.includes(card);
    // High enough to clear the word on the field's far side.
    ghost.air.y = Math.max(floors + 2.2, 3.8);
    ghost.hold({ card, cell, colour, striped });
    if (striped) void rock(stage, (tilt) => ghost.tilt(tilt));
    field.floorsBuilt = task.kind === "name" ? 1 : cell ? built : floors;
    field.label(labels.value);
    stage.frame({ height: Math.max(built, task.kind === "name" ? 1 : ghost.air.y + 0.8), radius: 3.6 }, 0);
  }

  private onBlock({ ray, at }: Pointer): boolean {
    const near = !this.work.held.value.cell && this.stage.project(this.ghost.middle).distanceTo(at) < REACH;
    return near || ray.intersectObject(this.ghost.block, false).length > 0;
  }

  private grab(start: Pointer): Grab | null {
    const { work } = this;
    const { cell } = work.held.value;
    const onBlock = work.turnable && this.onBlock(start);
    // A grabbed pointer cannot move the camera, so a fixed camera grabs every pointer.
    if (!onBlock && !work.step.switches.fixed_camera) return null;
    const follow = swipe(start.at, work.facing.value, (quarter) => work.rotate(quarter));
    const move = onBlock && cell ? this.drag(start, cell) : ({ at }: Pointer) => cell || follow(at);
    return { move, release: (pointer, tapped) => tapped && this.tap(pointer), cancel: () => undefined };
  }

  /** Slides a placed block across the field, under the finger. */
  private drag(start: Pointer, cell: string): (pointer: Pointer) => void {
    const corner = centreOf(pointOf(cell));
    const level = new Plane(new Vector3(0, 1, 0), -corner.y);
    const under = ({ ray }: Pointer): Vector3 | null => ray.ray.intersectPlane(level, new Vector3());
    const grip = corner.clone().sub(under(start) ?? corner);
    return (pointer) => {
      const point = under(pointer);
      if (point) this.work.lower(cellAround(point.add(grip)));
    };
  }

  private tap({ ray }: Pointer): void {
    const cell = cellHit(ray, [this.field.top, ...this.blocks]);
    if (cell) this.work.lower(cell);
  }
}
