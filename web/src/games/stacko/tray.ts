/** The opening: blocks drop crookedly into the loading tray, which squares them up and is taken away. */
import { BoxGeometry, Group, MathUtils, Mesh, MeshPhongMaterial, Vector3 } from "three";
import { sound } from "../../lib/sound";
import { ease, type Stage } from "../../stage/stage";
import { BLOCK } from "./layout";
import type { BlockMesh } from "./tower";

const MS = 2600;
/** The shares of that time at which loading and straightening end. */
const [LOADED, STRAIGHT] = [0.55, 0.78];
const UP = new Vector3(0, 1, 0);

/** Two walls at a right angle, behind the tower as the camera first sees it. */
function makeTray(height: number, material: MeshPhongMaterial): Group {
  const tray = new Group();
  const half = BLOCK.length / 2 + 0.05;
  const wall = new BoxGeometry(2 * half + 0.1, height, 0.1);
  tray.add(new Mesh(wall, material).translateZ(-half), new Mesh(wall, material).translateX(-half).rotateY(Math.PI / 2));
  return tray.translateY(height / 2);
}

/** `blocks` stand at home, bottom first, and end there. `hurried` tells when a player no longer wants to watch. */
export async function loadTower(stage: Stage, blocks: BlockMesh[], hurried: () => boolean): Promise<void> {
  const material = new MeshPhongMaterial({ color: "#fffaf0", transparent: true });
  const tray = makeTray((blocks.length / 3) * BLOCK.height + 0.3, material);
  const loose = blocks.map((mesh) => ({
    mesh,
    home: mesh.position.clone(),
    square: mesh.quaternion.clone(),
    shift: new Vector3(Math.random() * 0.3, 0, Math.random() * 0.3),
    twist: MathUtils.randFloatSpread(0.12),
  }));
  let landed = 0;

  function draw(share: number): void {
    const phase = (from: number, to: number): number => MathUtils.clamp((share - from) / (to - from), 0, 1);
    const crooked = 1 - ease.smooth(phase(LOADED + 0.05, STRAIGHT));
    loose.forEach(({ mesh, home, square, shift, twist }, index) => {
      const start = (index / loose.length) * (LOADED - 0.06);
      const fallen = phase(start, start + 0.06);
      mesh.visible = fallen > 0;
      mesh.position
        .copy(home)
        .addScaledVector(shift, crooked)
        .addScaledVector(UP, 2 * (1 - ease.in(fallen)));
      mesh.quaternion.copy(square);
      mesh.rotateY(twist * crooked);
    });
    const levels = Math.floor((phase(0, LOADED) * loose.length) / 3) + Number(share >= STRAIGHT);
    if (levels > landed && share < 1) sound.knock(share >= STRAIGHT ? 1 : 0.35);
    landed = levels;
    const leaving = ease.in(phase(STRAIGHT + 0.04, 1));
    tray.position.x = tray.position.z = -0.25 * crooked - 3 * leaving;
    material.opacity = 0.8 * (1 - leaving);
  }

  stage.scene.add(tray);
  draw(0);
  await stage.tween(MS, draw, ease.linear, hurried);
  stage.scene.remove(tray);
}
