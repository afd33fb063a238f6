/** A steady game in 3D. It is handed the turn and the views, and leaves the rules to them. */
import { effect, signal } from "@preact/signals";
import { MathUtils, Object3D, type Vector3 } from "three";
import type { StackoView } from "../../../host/types";
import { sleep } from "../../../lib/sleep";
import type { Gestures, Grab, Pointer } from "../../../stage/input";
import type { Stage } from "../../../stage/stage";
import type { Animator } from "../../../table/playback";
import { BaseScene } from "../baseScene";
import { endOf, pointBy } from "../ends";
import { collapseOf, playClip, SLOW_MOTION } from "../fall";
import { blockAt, blocksOf, homeOf, nameOf, placeOf, SLOTS, topLevel, type Slot } from "../layout";
import { setPose, type Tower } from "../tower";
import { loadTower } from "../tray";
import { Carry, CLEAR } from "./carry";
import { PEEK, type SteadyTurn, type Step } from "./turn";

/** Let go further out than this, a block is drawn; nearer, it slides back. */
const DRAWN = 1.4;

export class SteadyScene implements Animator<StackoView>, Gestures {
  readonly base: BaseScene;
  private readonly tower: Tower;
  private readonly ghosts;
  /** The view that the meshes show, or will once what is queued has run. */
  private view: StackoView | undefined;
  private carry: Carry | undefined;
  private queue = Promise.resolve();
  private readonly loaded = signal(false);
  /** The end by which the block that toppled the tower left. */
  private end = 1;
  readonly stop: () => void;

  constructor(
    private readonly stage: Stage,
    private readonly turn: SteadyTurn,
  ) {
    this.base = new BaseScene(stage, turn.session, () => this.findLeft());
    this.tower = this.base.tower;
    this.ghosts = SLOTS.map((slot) => ({ slot, mesh: this.tower.ghost() }));
    stage.scene.add(...this.ghosts.map(({ mesh }) => mesh));
    this.base.listen(this);
    stage.landmarks((name) => this.landmark(name));
    const stops = [
      effect(() => this.restyle()),
      effect(() => this.follow(turn.step.value)),
      turn.session.live.hand.subscribe((hand) => hand && this.mirror(hand)),
    ];
    this.stop = () => {
      stops.forEach((stop) => stop());
      turn.leftSlot.value = "a";
    };
  }

  show(view: StackoView): void {
    const [before, opening] = [this.view, !this.view];
    this.view = view;
    if (before?.version === view.version && before.moves.length === view.moves.length) return;
    this.then(async () => {
      this.arrange(view);
      this.base.camera.frame(view);
      if (view.board.last?.to === null)
        await playClip(this.stage, this.tower, collapseOf(view.board, this.end), Infinity);
      else if (opening && !view.moves.length) {
        const meshes = blocksOf(view.board).map(({ block }) => this.tower.meshOf(block));
        const hurried = (): boolean => this.stage.pressed.peek() || this.turn.step.peek().kind !== "choose";
        await loadTower(this.stage, meshes, hurried);
      }
      this.loaded.value = true;
    });
  }

  animate(_before: StackoView, after: StackoView): Promise<void> {
    const { last } = after.board;
    this.view = after;
    this.then(async () => {
      if (!last) return;
      if (this.carry && nameOf(this.carry.from) !== last.from) await this.putBack();
      if (!this.carry) await sleep(350);
      const carry = (this.carry ??= new Carry(this.stage, this.tower.meshOf(last.block), placeOf(last.from)));
      if (last.to) {
        await carry.lay(placeOf(last.to));
        this.base.camera.frame(after);
      } else {
        const clip = collapseOf(after.board, (this.end = carry.end));
        this.base.camera.frame(after);
        await carry.drawOut();
        await playClip(this.stage, this.tower, clip, 1);
      }
      this.carry = undefined;
    });
    return this.queue;
  }

  replayFall(): void {
    const { view } = this;
    if (view)
      this.then(() =>
        playClip(this.stage, this.tower, collapseOf(view.board, this.end), SLOW_MOTION, () => view !== this.view),
      );
  }

  hover(pointer: Pointer | null): boolean {
    const place = pointer && this.turn.choosing ? this.placeUnder(pointer)?.name : undefined;
    const slot = pointer ? this.slotUnder(pointer) : undefined;
    const takeable = place !== undefined && this.turn.choices.peek().has(place);
    this.turn.pointedAt.value = takeable ? place : (slot ?? null);
    return takeable || slot !== undefined;
  }

  tap(pointer: Pointer): void {
    const [slot, place] = [this.slotUnder(pointer), this.placeUnder(pointer)];
    if (slot) this.turn.lay(slot);
    else if (place) this.turn.press(place.name);
    else if (this.turn.choosing) this.turn.cancel();
  }

  /** A block that may be taken follows the pointer along its own length, out of either end. */
  grab(pointer: Pointer): Grab | null {
    const under = this.turn.choosing ? this.placeUnder(pointer) : undefined;
    if (!under || !this.turn.choices.peek().has(under.name)) return null;
    const { name, point } = under;
    let drag: { carry: Carry; start: number } | undefined;
    this.then(async () => {
      const carry = await this.takeHold(name);
      drag = carry && { carry, start: carry.offset };
    });
    const settle = (): void => {
      this.follow(this.turn.step.peek());
      this.turn.share(null, null);
    };
    return {
      move: ({ at }) => {
        if (!drag || drag.carry !== this.carry) return;
        const along = this.stage.project(point.clone().add(drag.carry.axis)).sub(this.stage.project(point));
        // Seen end-on, a block hardly moves on screen. The lower bound keeps it from jumping out.
        const slid = at.clone().sub(pointer.at).dot(along) / (along.length() * Math.max(along.length(), 14));
        drag.carry.slideTo(MathUtils.clamp(drag.start + (slid || 0), -CLEAR, CLEAR));
        this.turn.share(name, drag.carry.offset);
        if (Math.abs(drag.carry.offset) < CLEAR) return;
        drag = undefined;
        this.turn.draw(name);
      },
      release: (_, tapped) => {
        if (tapped) this.turn.press(name);
        else if (drag && Math.abs(drag.carry.offset) > DRAWN) this.turn.draw(name);
        else settle();
      },
      cancel: settle,
    };
  }

  /** Motions run one after another, each from wherever the last one left things. */
  private then(motion: () => Promise<void>): void {
    void this.stage.hold((this.queue = this.queue.then(motion).catch(console.error)));
  }

  private arrange({ board }: StackoView): void {
    this.carry = undefined;
    for (const { place, block } of blocksOf(board)) setPose(this.tower.meshOf(block), homeOf(place));
    if (board.last?.to === null) this.tower.meshOf(board.last.block);
    this.restyle();
  }

  private async putBack(): Promise<void> {
    await this.carry?.putBack();
    this.carry = undefined;
  }

  private async takeHold(from: string): Promise<Carry | undefined> {
    if (this.carry && nameOf(this.carry.from) !== from) await this.putBack();
    const block = this.view && blockAt(this.view.board, placeOf(from));
    return (this.carry ??= block && new Carry(this.stage, this.tower.meshOf(block), placeOf(from)));
  }

  /** Moves the chosen block to where the turn says that it is. */
  private follow(step: Step): void {
    this.then(async () => {
      if (step !== this.turn.step.peek() || step.kind === "sent") return;
      const { camera } = this.base;
      if (step.kind === "choose" && camera.showing.peek() === "top") camera.showWhole();
      if (step.kind === "choose") return this.putBack();
      if (step.kind !== "picked") camera.showTop();
      const carry = await this.takeHold(step.from);
      if (step.kind === "picked") await carry?.slide(PEEK * carry.end);
      else if (this.view) await carry?.raise(topLevel(this.view.board));
    });
  }

  /** Follows the block in hand on another device: see `Turn.share`. */
  private mirror(hand: { ply: number; data: number[] }): void {
    const { session } = this.turn;
    const [level, slot, offset] = hand.data;
    this.then(async () => {
      const { view } = this;
      if (hand !== session.live.hand.peek() || view?.moves.length !== hand.ply || view.over) return;
      if (level === undefined) return this.putBack();
      const carry = await this.takeHold(nameOf({ level, slot: SLOTS[slot ?? 1] ?? "b" }));
      if (offset === undefined) await carry?.raise(topLevel(view.board));
      else await carry?.slide(MathUtils.clamp(offset, -CLEAR, CLEAR));
    });
  }

  private restyle(): void {
    const { session, step, pointedAt, choices } = this.turn;
    const view = session.shown.value;
    const from = step.value.kind === "choose" ? null : step.value.from;
    this.base.waiting.value = this.loaded.value && from === null;
    const takeable = new Set(this.turn.choosing ? choices.value.keys() : []);
    this.base.restyle(view, takeable, [from, pointedAt.value]);
    const free = step.value.kind === "drawn" ? this.turn.slotsFor(step.value.from) : [];
    for (const { slot, mesh } of this.ghosts) {
      mesh.visible = free.includes(slot);
      mesh.material.opacity = pointedAt.value === slot ? 0.95 : 0.7;
      setPose(mesh, homeOf({ level: topLevel(view.board), slot }));
    }
  }

  private findLeft(): void {
    const [a = 0, , c = 0] = this.ghosts.map(({ mesh }) => this.stage.project(mesh.position).x);
    this.turn.leftSlot.value = a < c ? "a" : "c";
  }

  private placeUnder({ ray }: Pointer): { name: string; point: Vector3 } | undefined {
    const hit = this.tower.pick(ray);
    const found = hit && this.view && blocksOf(this.view.board).find(({ block }) => block.id === hit.id);
    return found && { name: nameOf(found.place), point: hit.point };
  }

  private slotUnder({ ray }: Pointer): Slot | undefined {
    const free = this.ghosts.filter(({ mesh }) => mesh.visible);
    const [hit] = ray.intersectObjects(
      free.map(({ mesh }) => mesh),
      false,
    );
    return free.find(({ mesh }) => mesh === hit?.object)?.slot;
  }

  /** `7b` is the end of that place which faces the camera. `7b 2 0.5` lies two units further out, and half aside. */
  private landmark(name: string): Vector3 {
    const place = new Object3D();
    setPose(place, homeOf(placeOf(name)));
    return pointBy(endOf(this.stage, place), ...name.split(" ").slice(1).map(Number));
  }
}
