/** Chooses what the camera shows: the whole tower, one part of it, its top, or its fall. */
import { signal } from "@preact/signals";
import { Box3, Vector3, type Object3D } from "three";
import type { StackoView } from "../../host/types";
import type { Shot } from "../../stage/orbit";
import { TABLE_RADIUS } from "../../stage/room";
import type { Stage } from "../../stage/stage";
import { endOf } from "./ends";
import { BLOCK, topLevel } from "./layout";
import type { Tower } from "./tower";

const QUARTER = Math.PI / 2;
const WHOLE = { azimuth: 0.72, elevation: 0.27, radius: 2.5, headroom: 0.3 };
/** A part is seen almost end-on and from above, so that a pull runs down the screen, where a phone has room for it. */
const PART = { turn: 0.33, elevation: 0.42, leastPixels: 68, pullPixels: 160 };
const MS = 450;

export class TowerCamera {
  readonly showing = signal<"whole" | "part" | "top" | "fall">("whole");
  private view: StackoView | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly tower: Tower,
  ) {
    Object.assign(stage.orbit, { azimuth: WHOLE.azimuth, elevation: WHOLE.elevation });
  }

  /** Whether the player has come closer, by a touch or a pinch. */
  get near(): boolean {
    return this.stage.orbit.close > 0.5 || this.stage.orbit.zoom > 1.2;
  }

  /** Shows the whole tower for a new turn. Within a turn, the player keeps the part that they chose. */
  frame(view: StackoView): void {
    const [before, showing] = [this.view, this.showing.peek()];
    this.view = view;
    if (view.board.last?.to === null) this.showFall();
    else if (!before) this.showWhole(0);
    else if (before.moves.length !== view.moves.length || showing === "top" || showing === "fall") this.showWhole();
  }

  showWhole(ms = MS): void {
    if (!this.view) return;
    const { stage } = this;
    const extent = { height: topLevel(this.view.board) * BLOCK.height + WHOLE.headroom, radius: WHOLE.radius };
    const corner = Math.floor(stage.orbit.azimuth / QUARTER) * QUARTER + WHOLE.azimuth;
    const turned = this.showing.peek() !== "whole" && { azimuth: corner, elevation: WHOLE.elevation };
    this.showing.value = "whole";
    stage.glide({ extent, close: 0, zoom: 1, ...turned }, ms);
  }

  /** Brings the ends of `block`'s level close. The finger that asked for it holds nothing, so it need not lift. */
  showPart(block: Object3D): void {
    const { orbit, canvas } = this.stage;
    const { outward } = endOf(this.stage, block);
    const facing = Math.atan2(outward.x, outward.z);
    const off = Math.atan2(Math.sin(orbit.azimuth - facing), Math.cos(orbit.azimuth - facing));
    const turn = off < 0 ? -PART.turn : PART.turn;
    const pixels = Math.max(PART.leastPixels, Math.min(canvas.clientWidth / 4.7, canvas.clientHeight / 6));
    // Near the tower's foot, no more of the table is shown than the finger needs for its pull.
    const lowest = (canvas.clientHeight / 2 - PART.pullPixels) / pixels + BLOCK.height / 2;
    this.closeUp("part", {
      azimuth: orbit.azimuth - off + turn,
      elevation: PART.elevation,
      height: Math.max(block.position.y, lowest),
      ahead: (BLOCK.length / 2) * Math.cos(turn),
      aside: (-BLOCK.length / 2) * Math.sin(turn),
      pixels,
    });
  }

  /** Looks down on the top. The pull is over, and the camera does not turn, so a finger that stays down can steer. */
  showTop(): void {
    if (!this.view || this.showing.peek() === "top") return;
    const { clientWidth, clientHeight } = this.stage.canvas;
    const height = topLevel(this.view.board) * BLOCK.height;
    const pixels = Math.min(clientWidth / 5.8, clientHeight / 6);
    this.closeUp("top", { elevation: 0.8, height, ahead: 0, aside: 0, pixels });
  }

  /** The fall may be known before the view says so. It does not wait for a finger to lift. */
  showFall(): void {
    if (this.showing.peek() === "fall") return;
    this.showing.value = "fall";
    this.stage.glide({ close: 0, zoom: 1, elevation: 0.6 }, 300, true);
  }

  /** Runs before each drawing. During a fall, it centres on the blocks on the table and keeps them in the frame. */
  follow(): void {
    const { orbit } = this.stage;
    if (this.showing.peek() !== "fall") return;
    const { children } = this.tower;
    const spots = children.map(({ position }) => position.clone().setY(0).clampLength(0, TABLE_RADIUS));
    const middle = new Box3().setFromPoints(spots).getCenter(new Vector3());
    const spread = Math.max(1, ...spots.map((spot) => spot.distanceTo(middle)));
    const height = Math.max(2, ...children.map(({ position }) => position.y)) + 1;
    orbit.extent = { height, radius: spread + BLOCK.length / 2, x: middle.x, z: middle.z };
    orbit.place();
  }

  private closeUp(showing: "part" | "top", shot: Partial<Shot>): void {
    const { orbit } = this.stage;
    const { height = 0, ahead = 0, aside = 0, pixels = 0 } = shot;
    // From afar, the camera heads straight for the new close-up and not by way of the last one.
    if (orbit.close === 0) Object.assign(orbit, { height, ahead, aside, pixels });
    this.showing.value = showing;
    this.stage.glide({ ...shot, close: 1, zoom: 1 }, MS, true);
  }
}
