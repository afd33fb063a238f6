/** A hasty, shaky finger. Its pixels go through the page's own gestures and timeline. It does not know of any help. */
import { computed, signal } from "@preact/signals";
import { BoxGeometry, Mesh, PerspectiveCamera, Vector2, Vector3 } from "three";
import { HandGestures } from "../src/games/stacko/hands/gestures";
import { BLOCK } from "../src/games/stacko/layout";
import type { SimulationState } from "../src/games/stacko/physics/messages";
import type { Run } from "../src/games/stacko/physics/run";
import { Timeline } from "../src/games/stacko/physics/timeline";
import { STEP } from "../src/games/stacko/physics/world";
import type { StackoBoard } from "../src/host/types";
import { pointerAt, type Pointer } from "../src/stage/input";

/** A phone's stage, seen from so near that a block is 44 pixels wide. */
const SCREEN = { width: 360, height: 480, fieldOfView: 30, distance: 20.4 };
const ELEVATION = { pulling: 0.27, laying: 0.8 };
const SAMPLE_MS = 1000 / 60;
const LONGEST_MS = 120_000;

type Range = readonly [number, number];
const SWIPE = { pixels: [140, 220], ms: [200, 400], degrees: [-30, 30] } as const;
const TREMOR = { pixels: 8, hertz: [5, 9] } as const;
const PAUSE_MS: Range = [500, 1000];
/** If the block is not out after this many swipes, the player tries from the next side of the tower. */
const SWIPES_PER_SIDE = 5;
const TAP_MS = 80;
/** How far from a slot it lets go, each way. */
const MISS_PIXELS: Range = [-25, 25];

export class HastyPointer {
  private readonly camera = new PerspectiveCamera(SCREEN.fieldOfView, SCREEN.width / SCREEN.height);
  private readonly meshes: Mesh[];
  private readonly report;
  private readonly timeline: Timeline;
  private readonly gestures: HandGestures;
  private readonly orbit = { azimuth: 0.72 };
  private now = 0;
  private swipes = 0;

  constructor(
    private readonly run: Run,
    board: StackoBoard,
    private readonly random: () => number,
  ) {
    const box = new BoxGeometry(BLOCK.length, BLOCK.height, BLOCK.width);
    const meshes: Mesh[] = (this.meshes = run.simulation.world.bodies.map(() => new Mesh(box)));
    const report = (this.report = signal<SimulationState>(run.simulation.report()));
    this.timeline = new Timeline(run, STEP * 1000, 0);
    this.gestures = new HandGestures(
      { camera: this.camera, orbit: this.orbit, project: (point) => this.project(point) },
      {
        meshById: (id) => meshes[id] ?? new Mesh(),
        pick(ray) {
          const [hit] = ray.intersectObjects<Mesh>(meshes);
          return hit && { id: meshes.indexOf(hit.object), point: hit.point };
        },
      },
      {
        report,
        phase: computed(() => report.value.phase),
        mine: signal(true),
        session: { shown: signal({ board }) },
        command: (command, time = this.now) => this.timeline.push(command, time),
      },
      () => undefined,
    );
  }

  /** Plays until a block is laid or the tower falls. It ignores a warning, and swipes at the same block again. */
  turn(id: number): void {
    for (let tapped = false; ;) {
      this.wait(this.between(PAUSE_MS));
      const { phase, drawn, id: touched } = this.report.value;
      if (phase === "laid" || phase === "falling" || phase === "fallen") return;
      if (this.now > LONGEST_MS) throw new Error(`stuck while ${phase}`);
      if (phase === "free" || phase === "pulling") this.swipe(drawn ? (touched ?? id) : id);
      else if (phase === "hovering") {
        this.lay(tapped);
        tapped = true;
      }
    }
  }

  /** Swipes from the block's near end, roughly the way that it points. */
  private swipe(id: number): void {
    const body = this.run.simulation.world.body(id);
    this.look(body.position, ELEVATION.pulling);
    const axis = new Vector3(1, 0, 0).applyQuaternion(body.rotation);
    if (axis.dot(this.camera.position.clone().sub(body.position)) < 0) axis.negate();
    const end = body.position.clone().addScaledVector(axis, BLOCK.length / 2 - 0.05);
    const from = this.project(end);
    const way = this.project(end.add(axis)).sub(from).setLength(this.between(SWIPE.pixels));
    way.rotateAround(new Vector2(), (this.between(SWIPE.degrees) * Math.PI) / 180);
    this.press(from, way, this.between(SWIPE.ms), TREMOR.pixels);
    if (++this.swipes % SWIPES_PER_SIDE === 0) this.orbit.azimuth += Math.PI / 2;
  }

  /** First it taps, roughly on a free slot. If the block still hovers, it drags it roughly there and lets go. */
  private lay(tapped: boolean): void {
    const { slots, id } = this.report.value;
    const slot = new Vector3().fromArray(slots[Math.floor(this.random() * slots.length)] ?? []);
    this.look(slot, ELEVATION.laying);
    const goal = this.project(slot).add(new Vector2(this.between(MISS_PIXELS), this.between(MISS_PIXELS)));
    const held = this.project(
      this.run.simulation.world
        .body(id ?? 0)
        .position.clone()
        .setY(slot.y),
    );
    if (tapped) this.press(held, goal.sub(held), this.between(SWIPE.ms), TREMOR.pixels);
    else this.press(goal, new Vector2(), TAP_MS, 0);
  }

  /** A press that does not shake is a tap. */
  private press(from: Vector2, way: Vector2, ms: number, tremor: number): void {
    const grab = this.gestures.grab(this.pointer(from));
    const hertz = [this.between(TREMOR.hertz), this.between(TREMOR.hertz)];
    let at = from;
    for (let time = SAMPLE_MS; time < ms + SAMPLE_MS; time += SAMPLE_MS) {
      this.wait(SAMPLE_MS);
      const shake = new Vector2(...hertz.map((each) => tremor * Math.sin((2 * Math.PI * each * time) / 1000)));
      at = shake.add(from).addScaledVector(way, Math.min(time / ms, 1));
      grab?.move(this.pointer(at));
    }
    grab?.release(this.pointer(at), tremor === 0);
  }

  private wait(ms: number): void {
    const { simulation } = this.run;
    for (let time = 0; time < ms && simulation.phase !== "falling"; time += SAMPLE_MS) {
      this.timeline.advance((this.now += SAMPLE_MS));
      this.report.value = simulation.report();
    }
    this.meshes.forEach((mesh, id) => {
      mesh.position.copy(simulation.world.body(id).position);
      mesh.quaternion.copy(simulation.world.body(id).rotation);
      mesh.updateMatrixWorld();
    });
  }

  private look(target: Vector3, elevation: number): void {
    this.camera.position
      .setFromSphericalCoords(SCREEN.distance, Math.PI / 2 - elevation, this.orbit.azimuth)
      .add(target);
    this.camera.lookAt(target);
    this.camera.updateMatrixWorld();
  }

  private project(point: Vector3): Vector2 {
    const { x, y } = point.clone().project(this.camera);
    return new Vector2(((x + 1) / 2) * SCREEN.width, ((1 - y) / 2) * SCREEN.height);
  }

  private pointer(at: Vector2): Pointer {
    const canvas = { clientWidth: SCREEN.width, clientHeight: SCREEN.height } as HTMLCanvasElement;
    return pointerAt({ canvas, camera: this.camera }, at, true, this.now);
  }

  private between([least, most]: Range): number {
    return least + this.random() * (most - least);
  }
}
