/** Stands between a finger and a scene's gestures: a block that is too small to press is brought close instead. */
import { pointerAt, type Gestures, type Grab, type Pointer } from "../../stage/input";
import type { Stage } from "../../stage/stage";
import type { TowerCamera } from "./camera";
import { endOf, FINGER_PIXELS, fitsFinger } from "./ends";
import type { BlockMesh, Tower } from "./tower";

/** How far above or below an end's centre a finger still presses that end, in CSS pixels. */
const REACH = FINGER_PIXELS / 2 + 2;

export class Approach implements Gestures {
  constructor(
    private readonly stage: Stage,
    private readonly tower: Tower,
    private readonly camera: TowerCamera,
    private readonly scene: Required<Gestures>,
    private readonly myTurn: () => boolean,
  ) {}

  hover(pointer: Pointer | null): boolean {
    return this.scene.hover(pointer);
  }

  grab(pointer: Pointer): Grab | null {
    if (!this.applies(pointer)) return this.scene.grab(pointer);
    const aimed = this.aimed(pointer);
    if (aimed) return this.scene.grab(aimed);
    const block = this.blockUnder(pointer);
    // Close up, the tower covers the stage, so a drag on it must still move the camera.
    if (!block || this.camera.near) return null;
    return { move: () => undefined, release: () => this.camera.showPart(block), cancel: () => undefined };
  }

  tap(pointer: Pointer): void {
    if (!this.applies(pointer)) return this.scene.tap(pointer);
    const [aimed, block] = [this.aimed(pointer), this.blockUnder(pointer)];
    if (block && !aimed) return this.camera.showPart(block);
    if (!aimed) this.camera.showWhole();
    this.scene.tap(aimed ?? pointer);
  }

  /** A mouse is exact enough at any distance. */
  private applies({ touch }: Pointer): boolean {
    return touch && this.myTurn() && ["whole", "part"].includes(this.camera.showing.peek());
  }

  private blockUnder({ ray }: Pointer): BlockMesh | undefined {
    const hit = this.tower.pick(ray);
    return hit && this.tower.meshById(hit.id);
  }

  /** The pointer, aimed at the block that it is on or just beside. Nothing if that block's end is too small. */
  private aimed(pointer: Pointer): Pointer | undefined {
    const { stage } = this;
    if (!this.camera.near) return;
    const under = this.blockUnder(pointer);
    if (under && fitsFinger(endOf(stage, under))) return pointer;
    for (const block of this.tower.children) {
      const end = endOf(stage, block);
      const way = pointer.at.clone().sub(end.at);
      const share = way.x / end.across.x;
      if (!fitsFinger(end) || Math.abs(share) > 0.5 || Math.abs(way.y - share * end.across.y) > REACH) continue;
      const aimed = { ...pointer, ray: pointerAt(stage, end.at).ray };
      if (this.blockUnder(aimed) === block) return aimed;
    }
  }
}
