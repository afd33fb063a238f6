/** Words and signs that stand in the scene and face the camera. */
import { Mesh, MeshBasicMaterial, PlaneGeometry, Vector2, Vector3, type PerspectiveCamera } from "three";
import type { Direction } from "../../../host/types";
import { painted } from "../../../stage/room";
import { INK } from "../drawing";
import { SIGNS } from "../signs";
import { directionWord } from "../words";

export function font(pixels: number): string {
  return `800 ${pixels}px "Nunito Variable", system-ui, sans-serif`;
}

/** Adds a box with round ends to the path. */
function pill(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number): void {
  const radius = height / 2;
  pen.moveTo(x + radius, y);
  pen.arc(x + width - radius, y + radius, radius, -Math.PI / 2, Math.PI / 2);
  pen.arc(x + radius, y + radius, radius, Math.PI / 2, -Math.PI / 2);
}

const [WIDTH, HEIGHT] = [256, 64];

export class Label extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  constructor(
    height: number,
    private readonly paper = "#fffaf1",
    private readonly ink = INK,
  ) {
    const material = new MeshBasicMaterial({ transparent: true, depthWrite: false });
    super(new PlaneGeometry((height * WIDTH) / HEIGHT, height), material);
  }

  keepInFront(): this {
    this.material.depthTest = false;
    this.renderOrder = 5;
    return this;
  }

  write(text: string): this {
    this.material.map?.dispose();
    this.material.map = painted(WIDTH, HEIGHT, (pen) => {
      Object.assign(pen, { font: font(44), textAlign: "center", textBaseline: "middle", fillStyle: this.paper });
      const width = Math.min(Math.max(pen.measureText(text).width + 34, HEIGHT - 4), WIDTH - 4);
      pill(pen, (WIDTH - width) / 2, 2, width, HEIGHT - 4);
      pen.fill();
      pen.fillStyle = this.ink;
      pen.fillText(text, WIDTH / 2, HEIGHT / 2 + 2, WIDTH - 30);
    });
    this.material.needsUpdate = true;
    return this;
  }
}

/** A signpost is this many CSS pixels high, or this share of the picture's height if that is more. */
const SIGNPOST = { pixels: 54, share: 0.1 };

/** A direction's sign over its word. It is drawn in front of everything. */
export class Signpost extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  constructor(readonly direction: Direction) {
    const material = new MeshBasicMaterial({ transparent: true, depthWrite: false, depthTest: false });
    super(new PlaneGeometry(1, 1), material);
    this.renderOrder = 5;
  }

  write(): void {
    const word = directionWord(this.direction);
    this.material.map?.dispose();
    this.material.map = painted(160, 160, (pen) => {
      Object.assign(pen, { font: font(35), textAlign: "center", textBaseline: "middle", fillStyle: "#fffaf1" });
      const width = Math.min(pen.measureText(word).width + 20, 160);
      pill(pen, 80 - width / 2, 88, width, 42);
      pill(pen, 44, 26, 72, 72);
      pen.fill();
      pen.fillStyle = INK;
      pen.fillText(word, 80, 110, 148);
      Object.assign(pen, { strokeStyle: INK, lineWidth: 1.2, lineCap: "round", lineJoin: "round" });
      pen.transform(2.3, 0, 0, 2.3, 52.4, 34);
      for (const { path, fill } of SIGNS[this.direction]) {
        Object.assign(pen, { fillStyle: fill }).fill(new Path2D(path));
        pen.stroke(new Path2D(path));
      }
    });
    this.material.needsUpdate = true;
  }

  /** Keeps its size on the screen however far the camera is, and moves in from the picture's edge to be seen whole. */
  keepInView(camera: PerspectiveCamera, pictureHeight: number): void {
    const share = Math.max(SIGNPOST.pixels / pictureHeight, SIGNPOST.share);
    const depth = -this.position.clone().applyMatrix4(camera.matrixWorldInverse).z;
    this.scale.setScalar(camera.getViewSize(depth, new Vector2()).y * share);
    const limit = new Vector3(1 - share / camera.aspect, 1 - share * 0.7, 1);
    this.position.project(camera).clamp(limit.clone().negate(), limit).unproject(camera);
  }
}
