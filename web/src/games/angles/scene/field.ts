/** The field: its squares, red stripe and compass, and the frame that counts the floors up to the top. */
import { BoxGeometry, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry, Vector3 } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { painted } from "../../../stage/room";
import type { Stage } from "../../../stage/stage";
import { STRIPE } from "../drawing";
import { BEARINGS, FILES, range, SIDE, STEPS } from "../geometry";
import { PLATE, vectorOf } from "./block";
import { font, Label, Signpost } from "./labels";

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
  /** The floors that the picture has room for. The frame and the sky's sign go no higher. */
  floorsShown = 3;
  /** Whether the floors are numbered. */
  numbered = false;

  private readonly compass = BEARINGS.map((bearing) => new Signpost(bearing));
  private readonly sky = new Signpost("U");
  private readonly earth = new Signpost("D");
  private readonly numbers: Label[];
  /** The outline of the top floor's roof. */
  private readonly roof = new Group();
  /** It stands at the edge of the tower's outline, at the farther of the two corners there. */
  private readonly post = new Group();

  /** With no `floors`, the field has no frame. */
  constructor(private readonly floors = 0) {
    super();
    this.numbers = range(floors).map(() => new Label(0.4).keepInFront());
    const wood = new MeshLambertMaterial({ color: "#8a5a30" });
    const plate = new Mesh(new RoundedBoxGeometry(2 * RIM, 2 * PLATE - 0.01, 2 * RIM, 2, 0.04), wood);
    plate.castShadow = this.top.receiveShadow = true;
    this.top.rotation.x = -Math.PI / 2;
    this.top.position.y = PLATE;
    this.add(plate, this.top, this.post, this.roof, ...this.signposts, ...this.numbers);
    if (floors) this.addFrame();
  }

  /** Shows the signs of these directions only. */
  label(directions: string): void {
    for (const signpost of this.signposts) signpost.visible = directions.includes(signpost.direction);
  }

  /** Writes every word, in the page's language. */
  write(): void {
    for (const signpost of this.signposts) signpost.write();
    this.numbers.forEach((label, floor) => label.write(String(floor + 1)));
    this.top.material.map?.dispose();
    this.top.material.map = Object.assign(painted(1024, 1024, paintPlate), { anisotropy: 8 });
    this.top.material.needsUpdate = true;
  }

  face({ orbit: { azimuth }, camera, canvas }: Stage): void {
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
    this.post.children.forEach((part, floor) => (part.visible = floor < this.floorsShown));
    this.roof.visible = this.floorsShown >= this.floors;
    this.numbers.forEach((label, floor) => {
      label.position.copy(beside(0.3, floor + 0.5));
      label.visible = this.numbered && floor < this.floorsShown;
    });
    this.sky.position.copy(beside(0, this.floorsShown + 0.55));
    // At the corner nearest to the viewer, where no other sign lies.
    this.earth.position.set(Math.sign(toViewer.x) || 1, 0, Math.sign(toViewer.z) || 1).multiplyScalar(RIM + 0.1);
    for (const { direction, position } of this.compass) {
      const outward = vectorOf(STEPS[direction]);
      const behind = Math.min(Math.max(-outward.dot(toViewer) * 4, 0), 1);
      position.copy(outward).multiplyScalar(RIM + 0.45 - behind * 0.3);
      position.y = 0.2 + behind * Math.max(this.floorsBuilt, 0.8);
    }
    for (const label of [...this.signposts, ...this.numbers]) label.quaternion.copy(camera.quaternion);
    for (const signpost of this.signposts) signpost.keepInView(camera, canvas.clientHeight);
  }

  private get signposts(): Signpost[] {
    return [...this.compass, this.sky, this.earth];
  }

  private addFrame(): void {
    const material = new MeshBasicMaterial({ color: "#6b5441" });
    const faint = new MeshBasicMaterial({ color: "#6b5441", transparent: true, opacity: 0.55 });
    for (const floor of range(this.floors)) {
      const part = rod(new Vector3(0.035, 1, 0.035), new Vector3(0, PLATE + floor + 0.5, 0), material);
      this.post.add(part.add(rod(new Vector3(0.16, 0.03, 0.16), new Vector3(0, 0.5, 0), material)));
    }
    for (const bearing of BEARINGS) {
      const { x, z } = vectorOf(STEPS[bearing]).multiplyScalar(HALF + 0.04);
      const size = new Vector3(Math.abs(z) * 2 + 0.03, 0.03, Math.abs(x) * 2 + 0.03);
      this.roof.add(rod(size, new Vector3(x, PLATE + this.floors, z), faint));
    }
  }
}
