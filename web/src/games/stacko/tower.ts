/** The blocks' meshes: how they look and which one a pointer is on. It knows nothing of turns. */
import {
  BoxGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  Object3D,
  Vector3,
  type BufferGeometry,
  type Raycaster,
  type Texture,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { StackoBlock } from "../../host/types";
import { painted } from "../../stage/room";
import { bodyOf, FACE, marksOf, PLAIN_BODY, STROKE_WIDTH } from "./faces";
import { BLOCK, type Pose } from "./layout";

const PIXELS_PER_UNIT = 2.56;
/** Blocks are drawn slightly small, so that a dark line separates neighbours of one colour. */
const SEAM = 0.025;

export type BlockMesh = Mesh<BufferGeometry, MeshPhongMaterial>;
export type Look = "plain" | "lit" | "dim";

export function setPose(object: Object3D, pose: ArrayLike<number>, offset = 0): void {
  object.position.fromArray(pose, offset);
  object.quaternion.fromArray(pose, offset + 3).normalize();
}

export function centreOf(pose: Pose): Vector3 {
  return new Vector3().fromArray(pose);
}

/** A block whose two ends show the whole texture, and whose other sides show the texture's plain corner. */
function blockGeometry(): BufferGeometry {
  const geometry = new RoundedBoxGeometry(BLOCK.length - SEAM, BLOCK.height - SEAM / 2, BLOCK.width - SEAM, 1, 0.06);
  const uv = geometry.getAttribute("uv");
  for (let vertex = uv.count / 3; vertex < uv.count; vertex++) uv.setXY(vertex, 0, 0);
  geometry.clearGroups();
  return geometry;
}

function paintFace(face: string, lit: boolean): Texture {
  const texture = painted(FACE.width * PIXELS_PER_UNIT, Math.round(FACE.height * PIXELS_PER_UNIT), (pen) => {
    pen.fillStyle = face ? bodyOf(face) : PLAIN_BODY;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    Object.assign(pen, { lineWidth: STROKE_WIDTH, lineCap: "round", lineJoin: "round" });
    for (const { path, x, y, scale, fill, stroke } of marksOf(face, lit)) {
      pen.resetTransform();
      pen.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
      pen.transform(scale, 0, 0, scale, x, y);
      pen.fillStyle = pen.strokeStyle = fill ?? stroke ?? "";
      if (fill) pen.fill(new Path2D(path));
      else pen.stroke(new Path2D(path));
    }
  });
  texture.anisotropy = 4;
  return texture;
}

export class Tower extends Group {
  private readonly geometry = blockGeometry();
  private readonly meshes = new Map<number, { mesh: BlockMesh; face: string }>();
  private readonly textures = new Map<string, Texture>();

  /** `plain`: bare wood, for games in which faces mean nothing. */
  constructor(private readonly plain: boolean) {
    super();
  }

  meshOf({ id, face }: StackoBlock): BlockMesh {
    const known = this.meshes.get(id);
    if (known) return known.mesh;
    const mesh = new Mesh(this.geometry, new MeshPhongMaterial({ shininess: 40, specular: "#2a2622" }));
    Object.assign(mesh, { castShadow: true, receiveShadow: true, userData: { id } });
    this.meshes.set(id, { mesh, face: this.plain ? "" : face });
    this.restyle(id, "plain");
    this.add(mesh);
    return mesh;
  }

  meshById(id: number): BlockMesh {
    return this.meshOf({ id, face: "" });
  }

  /** Gives each block its own thickness, by id, so that a thin one shows its gap. */
  gauge(thickness: number[]): void {
    for (const [id, { mesh }] of this.meshes) mesh.scale.y = (thickness[id] ?? BLOCK.height) / BLOCK.height;
  }

  /** A see-through block that marks a free slot. */
  ghost(): Mesh<BufferGeometry, MeshLambertMaterial> {
    const material = new MeshLambertMaterial({ color: "#ffffff", emissive: "#555048", transparent: true });
    const ghost = new Mesh(this.geometry, material);
    const edges = new EdgesGeometry(new BoxGeometry(BLOCK.length, BLOCK.height, BLOCK.width));
    ghost.scale.set(0.98, 0.9, 0.86);
    return ghost.add(new LineSegments(edges, new LineBasicMaterial({ color: "#33241a" })));
  }

  restyle(id: number, look: Look, glowing = false): void {
    const known = this.meshes.get(id);
    if (!known) return;
    const { material } = known.mesh;
    const lit = look === "lit" && !this.plain;
    const key = `${known.face} ${lit}`;
    if (!this.textures.has(key)) this.textures.set(key, paintFace(known.face, lit));
    material.map = material.emissiveMap = this.textures.get(key) ?? null;
    // Plain blocks differ a little in shade, as cut wood does.
    const grain = this.plain ? 0.8 + 0.2 * ((id * 0.618) % 1) : 1;
    material.color.setScalar(grain * (look === "dim" ? 0.78 : 1));
    material.emissive.setScalar(glowing ? 0.5 : look === "lit" ? 0.24 : 0.12);
  }

  /** The block under a pointer, and the point on it. */
  pick(ray: Raycaster): { id: number; point: Vector3 } | undefined {
    const [hit] = ray.intersectObjects(this.children, false);
    return hit && { id: hit.object.userData.id as number, point: hit.point };
  }

  /** Puts every block at its pose in `poses`, seven numbers for each id, or a `share` of the way on to `next`. */
  pose(poses: ArrayLike<number>, next = poses, share = 0): void {
    const goal = new Object3D();
    for (const [id, { mesh }] of this.meshes) {
      setPose(mesh, poses, id * 7);
      setPose(goal, next, id * 7);
      mesh.position.lerp(goal.position, share);
      mesh.quaternion.slerp(goal.quaternion, share);
    }
  }
}
