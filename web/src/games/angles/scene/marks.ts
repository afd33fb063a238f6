/** What is drawn in the tower besides blocks: dots on the places, barred ways, and a card laid against the field. */
import { CircleGeometry, ConeGeometry, CylinderGeometry, GreaterDepth, Group, Mesh } from "three";
import { MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry, Raycaster, RingGeometry, Vector3 } from "three";
import type { Camera, Object3D } from "three";
import { painted } from "../../../stage/room";
import { bounds, dottedCubes, facets, INK, STRIPE } from "../drawing";
import { cubes, foot, SIDE, STEPS, WAYS, type Piece } from "../geometry";
import { centreOf, PLATE, vectorOf } from "./block";
import { RIM } from "./field";
import { Label } from "./labels";

/** Where a place's dot lies: under the block's foot. */
export function spotOf(place: Piece): Vector3 {
  return centreOf(foot(place)).add(new Vector3(0, -0.48, 0));
}

export class Dots extends Group {
  private readonly model = new Group();

  constructor() {
    super();
    const ring = new RingGeometry(0.16, 0.23, 24).rotateX(-Math.PI / 2);
    const disc = new CircleGeometry(0.16, 24).rotateX(-Math.PI / 2);
    const white = { color: "#fff", depthWrite: false, transparent: true };
    // A dot behind the tower shows through it as an empty ring.
    const behind = { ...white, depthFunc: GreaterDepth, opacity: 0.9 };
    const inner = new RingGeometry(0.1, 0.16, 24).rotateX(-Math.PI / 2);
    const hidden = [
      new Mesh(ring, new MeshBasicMaterial(behind)),
      new Mesh(inner, new MeshBasicMaterial({ ...behind, color: "#14539c" })),
    ];
    for (const part of hidden) part.renderOrder = 4;
    const middle = new Mesh(disc, new MeshBasicMaterial({ color: "#14539c" }));
    this.model.add(middle, new Mesh(ring, new MeshBasicMaterial(white)), ...hidden);
    this.mark([]);
  }

  mark(places: readonly Piece[]): void {
    // The model stays in the scene, unseen, so that the stage frees what the dots share.
    this.clear().add(Object.assign(this.model, { visible: false }));
    for (const place of places) {
      const dot = Object.assign(this.model.clone(), { visible: true });
      dot.name = place.cell;
      dot.position.copy(spotOf(place));
      this.add(dot);
    }
  }

  /** Hides the dots that would be drawn on the held block. */
  keepClearOf(held: Object3D, { position: eye }: Camera): void {
    held.updateWorldMatrix(true, false);
    for (const dot of this.children.filter((child) => child !== this.model)) {
      const ray = new Raycaster(eye, dot.position.clone().sub(eye).normalize());
      const [hit] = ray.intersectObject(held, false);
      // A dot in front of the block stays.
      dot.visible = !hit || hit.distance > eye.distanceTo(dot.position);
    }
  }
}

/** A crossed arrow for each of the five ways in. */
export class BarredWays extends Group {
  private readonly signs = WAYS.map((way) => {
    const outward = vectorOf(STEPS[way]);
    const material = new MeshBasicMaterial({ color: "#8c1d16" });
    const head = new Mesh(new ConeGeometry(0.2, 0.4, 16).rotateX(Math.PI).translate(0, 0.2, 0), material);
    const shaft = new Mesh(new CylinderGeometry(0.06, 0.06, 0.5).translate(0, 0.6, 0), material);
    const arrow = new Group().add(head, shaft);
    arrow.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), outward);
    const cross = new Label(0.5, "#8c1d16", "#fff").write("×").keepInFront();
    this.add(arrow, cross);
    return { outward, arrow, cross };
  });

  point(place: Piece | null, floorsBuilt: number): void {
    this.visible = place !== null;
    if (!place) return;
    const middle = cubes(place).reduce((sum, cube) => sum.addScaledVector(centreOf(cube), 1 / 4), new Vector3());
    for (const { outward, arrow, cross } of this.signs) {
      const edge = outward.y ? PLATE + floorsBuilt : SIDE / 2;
      arrow.position.copy(middle).addScaledVector(outward, edge + 0.25 - middle.dot(outward));
      cross.position.copy(arrow.position).addScaledVector(outward, 1);
    }
  }

  face(camera: Camera): void {
    for (const { cross } of this.signs) cross.quaternion.copy(camera.quaternion);
  }
}

function paintCard(pen: CanvasRenderingContext2D, card: string, colour?: string): void {
  const { width, height } = pen.canvas;
  const drawn = facets(dottedCubes(card, colour));
  const { x, y } = bounds(drawn);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = STRIPE;
  pen.fillRect(0, 0, width, height / 9);
  pen.translate(width / 2, height * 0.56);
  pen.scale(width / 4.6, width / 4.6);
  Object.assign(pen, { strokeStyle: INK, lineWidth: 0.05, lineJoin: "round" }).translate(-x, -y);
  for (const { corners, colour, shade, mark } of drawn) {
    const path = new Path2D(`M${corners.join("L")}z`);
    for (const fillStyle of [colour, shade]) Object.assign(pen, { fillStyle }).fill(path);
    pen.stroke(path);
    if (!mark) continue;
    const { x, y } = bounds([{ corners, colour, shade }]);
    Object.assign(pen, { fillStyle: INK }).fill(new Path2D(`M${x - 0.14} ${y}a.14 .14 0 1 0 0-.001z`));
  }
}

const CARD_SIZE = 1.9;

/** A card, picture side up, with its red stripe against the field's. */
export class LaidCard extends Mesh<PlaneGeometry, MeshLambertMaterial> {
  constructor() {
    super(new PlaneGeometry(CARD_SIZE, CARD_SIZE).rotateX(-Math.PI / 2), new MeshLambertMaterial());
    this.visible = false;
  }

  lay(card: string | null, colour?: string): void {
    this.visible = card !== null;
    if (!card) return;
    this.material.map?.dispose();
    this.material.map = Object.assign(
      painted(256, 256, (pen) => paintCard(pen, card, colour)),
      { anisotropy: 8 },
    );
    this.material.needsUpdate = true;
  }

  /** From well away, at 0, to touching the field, at 1. */
  slide(share: number): void {
    this.position.set(RIM - CARD_SIZE / 2, PLATE, RIM + CARD_SIZE / 2 + (1 - share) * 2.5);
  }
}
