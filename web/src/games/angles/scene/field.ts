/** The field: its squares, red stripe and compass, and the frame that counts the floors up to the sixth. */
import { BoxGeometry, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry, Vector3 } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Orbit } from "../../../stage/orbit";
import { painted } from "../../../stage/room";
import { INK, STRIPE } from "../drawing";
import { BEARINGS, FILES, FLOORS, range, SIDE, STEPS } from "../geometry";
import { directionWord } from "../words";
import { PLATE, vectorOf } from "./block";
import { font, Label } from "./labels";

const HALF = SIDE / 2;
/** From the field's centre to the edge of its plate. */
export const RIM = HALF + 0.6;
const UP = new Vector3(0, 1, 0);

function paintPlate(pen: CanvasRenderingContext2D): void {
  // A hundred units to the square, with the origin at the field's centre.
  const [half, rim] = [HALF * 100, RIM * 100];
  pen.translate(pen.canvas.width / 2, pen.canvas.width / 2);
  pen.scale(pen.canvas.width / (2 * rim), pen.canvas.width / (2 * rim));
  Object.assign(pen, { font: font(30), textAlign: "center", textBaseline: "middle", fillStyle: "#f3e6d1" });
  pen.fillRect(-rim, -rim, 2 * rim, 2 * rim);
  Object.assign(pen, { strokeStyle: "#a88f6c", lineWidth: 2.5 });
  for (const square of range(SIDE * SIDE)) {
    const [file, row] = [square % SIDE, Math.floor(square / SIDE)];
    pen.fillStyle = (file + row) % 2 ? "#fffaf1" : "#f9efdc";
    pen.fillRect(file * 100 - half, row * 100 - half, 100, 100);
    pen.strokeRect(file * 100 - half, row * 100 - half, 100, 100);
  }
  pen.fillStyle = STRIPE;
  pen.fillRect(-rim, rim - 20, 2 * rim, 20);
  pen.fillStyle = "#6b5441";
  for (const index of range(SIDE)) {
    const along = index * 100 + 50 - half;
    for (const across of [-half - 22, half + 22]) {
      pen.fillText(FILES.charAt(index), along, across);
      pen.fillText(String(index + 1), across, -along);
    }
  }
  BEARINGS.forEach(() => {
    pen.fill(new Path2D(`M-16 ${-half - 8}h32l-16 -28z`));
    pen.rotate(Math.PI / 2);
  });
}

function rod(size: Vector3, at: Vector3, material: MeshBasicMaterial): Mesh {
  const mesh = new Mesh(new BoxGeometry(size.x, size.y, size.z), material);
  mesh.position.copy(at);
  return mesh;
}

export class Field extends Group {
  readonly top = new Mesh(new PlaneGeometry(2 * RIM - 0.08, 2 * RIM - 0.08), new MeshLambertMaterial());
  /** The floors in use: the compass words on the far side rise to stay in sight over them. */
  floorsBuilt = 0;

  private readonly compass = BEARINGS.map((bearing) => ({
    bearing,
    label: new Label(0.5, INK, "#fffaf1").keepInFront(),
  }));
  private readonly numbers = range(FLOORS).map(() => new Label(0.46));
  private readonly sky = new Label(0.5, "#d5eafb", "#14406e");
  private readonly earth = new Label(0.5, "#6b4423", "#fffaf1");
  /** It stands at the edge of the tower's outline, at the farther of the two corners there. */
  private readonly post = new Group();

  /** Without its frame the field counts no floors, and the sky is written lower. */
  constructor(private readonly framed = true) {
    super();
    const wood = new MeshLambertMaterial({ color: "#8a5a30" });
    const plate = new Mesh(new RoundedBoxGeometry(2 * RIM, 2 * PLATE - 0.01, 2 * RIM, 2, 0.04), wood);
    plate.castShadow = this.top.receiveShadow = true;
    this.top.rotation.x = -Math.PI / 2;
    this.top.position.y = PLATE;
    this.add(plate, this.top, this.post, ...this.labels);
    for (const label of [...this.numbers, this.sky, this.earth]) label.keepInFront();
    if (framed) this.addFrame();
    else for (const label of this.numbers) label.visible = false;
  }

  /** Shows the words of these directions only. */
  label(directions: string): void {
    for (const { bearing, label } of this.compass) label.visible = directions.includes(bearing);
    this.sky.visible = directions.includes("U");
    this.earth.visible = directions.includes("D");
  }

  /** Writes every word, in the page's language. */
  write(): void {
    for (const { bearing, label } of this.compass) label.write(directionWord(bearing));
    this.numbers.forEach((label, floor) => label.write(String(floor + 1)));
    this.sky.write(`▲ ${directionWord("U")}`);
    this.earth.write(`▼ ${directionWord("D")}`);
    this.top.material.map?.dispose();
    this.top.material.map = Object.assign(painted(1024, 1024, paintPlate), { anisotropy: 8 });
    this.top.material.needsUpdate = true;
  }

  face({ azimuth, camera }: Orbit): void {
    const toViewer = new Vector3(Math.sin(azimuth), 0, Math.cos(azimuth));
    const aside = UP.clone().cross(toViewer);
    const corner = new Vector3(Math.sign(aside.x) || 1, 0, Math.sign(aside.z) || 1).multiplyScalar(HALF + 0.04);
    if (corner.dot(toViewer) > 0) for (const vector of [corner, aside]) vector.negate();
    const beside = (out: number, y: number): Vector3 =>
      corner
        .clone()
        .addScaledVector(aside, out)
        .setY(PLATE + y);
    this.post.position.copy(corner);
    this.numbers.forEach((label, floor) => label.position.copy(beside(0.36, floor + 0.5)));
    this.sky.position.copy(beside(0.25, (this.framed ? FLOORS : 3) + 0.4));
    this.earth.position.copy(beside(0.45, -0.1));
    for (const { bearing, label } of this.compass) {
      const outward = vectorOf(STEPS[bearing]);
      const behind = Math.min(Math.max(-outward.dot(toViewer) * 4, 0), 1);
      label.position.copy(outward).multiplyScalar(RIM + 0.45 - behind * 0.3);
      label.position.y = 0.3 + behind * this.floorsBuilt;
    }
    for (const label of this.labels) label.quaternion.copy(camera.quaternion);
  }

  private get labels(): Label[] {
    return [...this.compass.map(({ label }) => label), ...this.numbers, this.sky, this.earth];
  }

  private addFrame(): void {
    const material = new MeshBasicMaterial({ color: "#6b5441" });
    const faint = new MeshBasicMaterial({ color: "#6b5441", transparent: true, opacity: 0.55 });
    this.post.add(rod(new Vector3(0.035, FLOORS, 0.035), new Vector3(0, PLATE + FLOORS / 2, 0), material));
    for (const floor of range(FLOORS)) {
      this.post.add(rod(new Vector3(0.16, 0.03, 0.16), new Vector3(0, PLATE + floor + 1, 0), material));
    }
    for (const bearing of BEARINGS) {
      const { x, z } = vectorOf(STEPS[bearing]).multiplyScalar(HALF + 0.04);
      const size = new Vector3(Math.abs(z) * 2 + 0.03, 0.03, Math.abs(x) * 2 + 0.03);
      this.add(rod(size, new Vector3(x, PLATE + FLOORS, z), faint));
    }
  }
}
