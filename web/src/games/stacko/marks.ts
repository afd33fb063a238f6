/** The coach's marks in 3D: a frame round a block with an arrow at each end, and a frame round its slot on top. */
import { BoxGeometry, ConeGeometry, Group, Mesh, MeshBasicMaterial, type BufferGeometry, type Object3D } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { BLOCK, homeOf, type Place } from "./layout";
import { setPose } from "./tower";

const COLOUR = "#6a28c4";
const SIDES = [-1, 1];

/** A block's twelve edges, as bars. */
function edges(bar: number): BufferGeometry[] {
  const { length, height, width } = BLOCK;
  return SIDES.flatMap((a) =>
    SIDES.flatMap((b) => [
      new BoxGeometry(length + bar, bar, bar).translate(0, (a * height) / 2, (b * width) / 2),
      new BoxGeometry(bar, height, bar).translate((a * length) / 2, 0, (b * width) / 2),
      new BoxGeometry(bar, bar, width).translate((a * length) / 2, (b * height) / 2, 0),
    ]),
  );
}

function arrow(end: number): BufferGeometry {
  return new ConeGeometry(0.3, 0.7, 16).rotateZ((end * Math.PI) / 2).translate(end * (BLOCK.length / 2 + 0.95), 0, 0);
}

export class HintMarks extends Group {
  private readonly paint = new MeshBasicMaterial({ color: COLOUR });
  private readonly block = new Mesh(mergeGeometries([...edges(0.11), ...SIDES.map(arrow)]), this.paint);
  private readonly slot = new Mesh(mergeGeometries(edges(0.06)), this.paint);

  constructor() {
    super();
    this.add(this.block, this.slot);
    this.point(undefined, undefined);
  }

  /** The first frame goes wherever `block` goes. */
  point(block: Object3D | undefined, to: Place | undefined): void {
    (block ?? this).add(this.block);
    this.block.visible = block !== undefined;
    this.slot.visible = to !== undefined;
    if (to) setPose(this.slot, homeOf(to));
  }
}
