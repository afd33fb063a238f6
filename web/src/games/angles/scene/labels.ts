/** Words that stand in the scene and face the camera. */
import { Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { painted } from "../../../stage/room";
import { INK } from "../drawing";

export function font(pixels: number): string {
  return `800 ${pixels}px "Nunito Variable", system-ui, sans-serif`;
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
      pen.roundRect((WIDTH - width) / 2, 2, width, HEIGHT - 4, HEIGHT / 2);
      pen.fill();
      pen.fillStyle = this.ink;
      pen.fillText(text, WIDTH / 2, HEIGHT / 2 + 2, WIDTH - 30);
    });
    this.material.needsUpdate = true;
    return this;
  }
}
