/** The L block in 3D. Its origin is the middle of its corner cube; the long edge runs along x, the short along y. */
import {
  BoxGeometry,
  BufferGeometry,
  ExtrudeGeometry,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
} from "three";
import {
  Quaternion,
  RepeatWrapping,
  Shape,
  Vector2,
  Vector3,
  type Object3D,
  type Raycaster,
  type Texture,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { painted } from "../../../stage/room";
import { colourOf, INK } from "../drawing";
import { edges, pointOf, SIDE, STEPS, type Piece, type Point } from "../geometry";

/** The height of the field's top above the table. */
export const PLATE = 0.16;
const BEVEL = 0.07;
/** Each face lies this far inside its cell, so that a dark seam shows between two blocks. */
const GAP = 0.012;

export function vectorOf([east, north, up]: Point): Vector3 {
  return new Vector3(east, up, -north);
}

const FIRST_CELL = new Vector3(0.5 - SIDE / 2, 0.5 + PLATE, SIDE / 2 - 0.5);

/** The middle of a cell in the scene. */
export function centreOf(cell: Point): Vector3 {
  return vectorOf(cell).add(FIRST_CELL);
}

export function cellAround(point: Vector3): Point {
  const { x, y, z } = point.clone().sub(FIRST_CELL).round();
  return [x, -z, y];
}

export function orientationOf(card: string): Quaternion {
  const [long, short] = edges(card);
  const [x, y] = [vectorOf(STEPS[long]), vectorOf(STEPS[short])];
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, x.clone().cross(y)));
}

function outline(inset: number): Vector2[] {
  const [low, high] = [inset - 0.5, 0.5 - inset];
  // prettier-ignore
  return [[low, low], [2 + high, low], [2 + high, high], [high, high], [high, 1 + high], [low, 1 + high]].map(
    ([x, y]) => new Vector2(x, y),
  );
}

function edgeEnds(inset: number): [Vector3, Vector3][] {
  const depth = 0.5 - inset;
  return outline(inset).flatMap((from, index, all): [Vector3, Vector3][] => {
    const to = all[(index + 1) % all.length] ?? from;
    return [
      [new Vector3(from.x, from.y, -depth), new Vector3(from.x, from.y, depth)],
      [new Vector3(from.x, from.y, -depth), new Vector3(to.x, to.y, -depth)],
      [new Vector3(from.x, from.y, depth), new Vector3(to.x, to.y, depth)],
    ];
  });
}

function bodyGeometry(): BufferGeometry {
  const depth = 1 - 2 * (BEVEL + GAP);
  const bevel = { bevelSize: BEVEL, bevelThickness: BEVEL, bevelSegments: 3 };
  const geometry = new ExtrudeGeometry(new Shape(outline(BEVEL + GAP)), { depth, ...bevel });
  geometry.translate(0, 0, -depth / 2).clearGroups();
  // One tile of the texture to each cube's face, whichever way that face looks.
  const [position, normal, uv] = [
    geometry.getAttribute("position"),
    geometry.getAttribute("normal"),
    geometry.getAttribute("uv"),
  ];
  for (let i = 0; i < position.count; i++) {
    const [x, y, z] = [position.getX(i) + 0.5, position.getY(i) + 0.5, position.getZ(i) + 0.5];
    if (Math.abs(normal.getZ(i)) > 0.72) uv.setXY(i, x, y);
    else uv.setXY(i, Math.abs(normal.getX(i)) > Math.abs(normal.getY(i)) ? y : x, z);
  }
  return geometry;
}

/** The block's edges as rods: WebGL's own lines are too thin to stand out. */
export function cageGeometry(thickness: number): BufferGeometry {
  const rods = edgeEnds(0.01).map(([from, to]) => {
    const size = [to.x - from.x, to.y - from.y, to.z - from.z].map((length) => Math.abs(length) + thickness);
    return new BoxGeometry(...size).translate(...from.clone().lerp(to, 0.5).toArray());
  });
  return mergeGeometries(rods);
}

function tile(striped: boolean): Texture {
  const texture = painted(128, 128, (pen) => {
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, 128, 128);
    pen.strokeStyle = striped ? "#7a120c" : "#00000024";
    pen.lineWidth = striped ? 13 : 3;
    if (!striped) return pen.strokeRect(0, 0, 128, 128);
    for (let x = -192; x <= 128; x += 64) pen.stroke(new Path2D(`M${x} -64l256 256`));
  });
  return Object.assign(texture, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: 4 });
}

/** What all the blocks of one scene share. */
export class BlockKit {
  readonly body = bodyGeometry();
  readonly edges = new BufferGeometry().setFromPoints(edgeEnds(0.028).flat());
  readonly ink = new LineBasicMaterial({ color: INK, transparent: true, opacity: 0.55 });
  /** Faint lines between the cubes, by which to count them. */
  readonly plain = tile(false);
  /** Stripes mark a block at fault, so that no colour has to be told from another. */
  readonly striped = tile(true);

  dispose(): void {
    for (const part of [this.body, this.edges, this.ink, this.plain, this.striped]) part.dispose();
  }
}

export class Block extends Mesh<BufferGeometry, MeshStandardMaterial> {
  constructor(
    private readonly kit: BlockKit,
    readonly piece: Piece,
    public colour = colourOf(piece.card),
  ) {
    super(kit.body, new MeshStandardMaterial({ map: kit.plain, roughness: 0.55 }));
    this.add(new LineSegments(kit.edges, kit.ink));
    this.castShadow = this.receiveShadow = true;
    this.restyle({});
    this.settle();
  }

  get home(): Vector3 {
    return centreOf(pointOf(this.piece.cell));
  }

  settle(): void {
    this.position.copy(this.home);
    this.quaternion.copy(orientationOf(this.piece.card));
  }

  restyle({ striped = false, opacity = 1, colour = this.colour }): void {
    const { material } = this;
    const transparent = opacity < 1;
    material.color.set(colour);
    // A little light of its own keeps a colour fresh in the shade.
    material.emissive.set(colour).multiplyScalar(striped ? 0.08 : 0.16);
    material.map = striped ? this.kit.striped : this.kit.plain;
    if (transparent !== material.transparent) material.needsUpdate = true;
    Object.assign(material, { opacity, transparent, depthWrite: opacity > 0.5 });
    this.castShadow = opacity > 0.5;
  }

  discard(): void {
    this.removeFromParent();
    this.material.dispose();
  }
}

/** The cell in front of the surface that a ray hits first. */
export function cellHit(ray: Raycaster, surfaces: Object3D[]): Point | undefined {
  const [hit] = ray.intersectObjects(surfaces, false);
  if (!hit?.face) return;
  const outward = hit.face.normal.clone().transformDirection(hit.object.matrixWorld);
  return cellAround(hit.point.addScaledVector(outward, 0.4));
}
