/** The warm table and its light, the same for both games. */
import {
  CanvasTexture,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  SRGBColorSpace,
} from "three";

export const TABLE_RADIUS = 12;

/** A texture drawn with the 2D canvas API. */
export function painted(width: number, height: number, paint: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (pen) paint(pen);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

function paintWood(pen: CanvasRenderingContext2D): void {
  const size = pen.canvas.width;
  pen.fillStyle = "#d9a873";
  pen.fillRect(0, 0, size, size);
  for (let line = 0; line < 420; line++) {
    const y = Math.random() * size;
    const sway = (): number => y + (Math.random() - 0.5) * 26;
    pen.strokeStyle = line % 3 ? "#8a54260f" : "#ffe9c41a";
    pen.lineWidth = 1 + Math.random() * 5;
    pen.beginPath();
    pen.moveTo(0, y);
    pen.bezierCurveTo(size / 3, sway(), (2 * size) / 3, sway(), size, sway());
    pen.stroke();
  }
  const glow = pen.createRadialGradient(size / 2, size / 2, 0, size / 2, size / 2, size / 2);
  glow.addColorStop(0, "#fff3dc44");
  glow.addColorStop(1, "#7a45202e");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, size, size);
}

export class Room extends Group {
  readonly lamp = new DirectionalLight("#fff4e2", 1.7);

  constructor() {
    super();
    const edge = new MeshLambertMaterial({ color: "#a9733f" });
    const top = new MeshLambertMaterial({ map: painted(1024, 1024, paintWood) });
    const table = new Mesh(new CylinderGeometry(TABLE_RADIUS, TABLE_RADIUS, 0.6, 96), [edge, top, edge]);
    table.position.y = -0.3;
    table.receiveShadow = true;

    this.lamp.castShadow = true;
    this.lamp.shadow.mapSize.set(1024, 1024);
    Object.assign(this.lamp.shadow, { radius: 3, bias: -0.0005, normalBias: 0.04, intensity: 0.8 });
    this.add(table, this.lamp, this.lamp.target, new HemisphereLight("#fffaf2", "#d9bfa0", 1.9));
  }

  /** Keeps the lamp over the viewer's left shoulder, so that no side of the tower is ever the dark one. */
  light(azimuth: number, height: number): void {
    const reach = Math.max(9, height * 0.75);
    this.lamp.target.position.set(0, height / 3, 0);
    this.lamp.position.setFromSphericalCoords(40, 0.72, azimuth - 0.62).add(this.lamp.target.position);
    const { camera } = this.lamp.shadow;
    Object.assign(camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 15, far: 70 });
    camera.updateProjectionMatrix();
  }
}
