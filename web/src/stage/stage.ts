/** A WebGL canvas that draws only when something has changed, and more coarsely on a slow device. */
import type { ReadonlySignal } from "@preact/signals";
import { MathUtils, Mesh, Scene, Texture, Vector2, WebGLRenderer, type Material, type Vector3 } from "three";
import { reducedMotion } from "../lib/prefs";
import { hurried } from "../lib/sleep";
import { Input, type Gestures } from "./input";
import { Orbit, type Extent, type Shot } from "./orbit";
import { Room } from "./room";

/** After this many slow frames running, moving pictures get fewer pixels. */
const SLOW = { frames: 3, ms: 45, leastScale: 0.55 };
/** A hidden tab gets no frames; this timer then finishes what was moving. */
const NO_FRAME_MS = 400;

export const ease = {
  linear: (x: number): number => x,
  smooth: (x: number): number => x * x * (3 - 2 * x),
  out: (x: number): number => 1 - (1 - x) ** 3,
  in: (x: number): number => x * x,
};

type Goal = Partial<Shot> & { extent?: Extent };

function drawsInSoftware(renderer: WebGLRenderer): boolean {
  const gl = renderer.getContext();
  const name: unknown = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  return /swiftshader|llvmpipe|basic render/i.test(String(name));
}

export class Stage {
  readonly scene = new Scene();
  readonly orbit = new Orbit();
  readonly camera = this.orbit.camera;
  gestures: Gestures = {};
  /** Runs before each drawing, once the camera is in place. */
  beforeDraw: (() => void) | undefined;

  private readonly renderer: WebGLRenderer;
  private readonly room = new Room();
  private readonly closing = new AbortController();
  private readonly resizing = new ResizeObserver(() => this.resize());
  private readonly input: Input;
  private readonly running = new Set<(now: number) => boolean>();
  private pending: { frame: number; timer: ReturnType<typeof setTimeout> } | undefined;
  private sharpen: ReturnType<typeof setTimeout> | undefined;
  private pace = { last: 0, slow: 0, scale: 1 };
  private glides = 0;
  /** Where the camera is still on its way to. */
  private goal: Goal = {};
  private holds = 0;

  /** Throws if the browser has no WebGL. */
  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.shadowMap.enabled = true;
    if (drawsInSoftware(this.renderer)) this.pace.scale = SLOW.leastScale / Math.min(devicePixelRatio, 2);
    this.scene.add(this.room);
    const { signal } = this.closing;
    this.input = new Input(this, signal);
    // three.js asks for a lost context back and uploads everything again; only the drawing is left to us.
    canvas.addEventListener("webglcontextrestored", () => this.invalidate(), { signal });
    document.addEventListener("visibilitychange", () => this.invalidate(), { signal });
    this.resizing.observe(canvas);
    this.resize();
  }

  get closed(): boolean {
    return this.closing.signal.aborted;
  }

  /** Whether a pointer is down. */
  get pressed(): ReadonlySignal<boolean> {
    return this.input.pressed;
  }

  /** Asks for one new drawing. */
  invalidate(): void {
    if (this.pending || this.closed) return;
    this.canvas.dataset.moving = "true";
    this.pending = {
      frame: requestAnimationFrame(() => this.tick()),
      timer: setTimeout(() => this.tick(), NO_FRAME_MS),
    };
  }

  /** Calls `step` before every drawing for as long as it returns true. */
  animate(step: (now: number) => boolean): Promise<void> {
    if (this.closed) return Promise.resolve();
    this.invalidate();
    return new Promise((resolve) => {
      this.running.add((now) => {
        const more = !this.closed && step(now);
        if (!more) resolve();
        return more;
      });
    });
  }

  /** Calls `step` with an eased value from 0 to 1. With reduced motion, or once `hurried`, it jumps to 1. */
  tween(
    ms: number,
    step: (share: number) => void,
    easing = ease.smooth,
    skipped = () => hurried.peek(),
  ): Promise<void> {
    const start = performance.now();
    const still = reducedMotion();
    return this.animate((now) => {
      const share = still || skipped() ? 1 : Math.min((now - start) / ms, 1);
      step(easing(share));
      return share < 1;
    });
  }

  /** Counts the picture as moving until `work` ends, also while that work waits for something. */
  async hold(work: Promise<void>): Promise<void> {
    this.holds++;
    this.invalidate();
    await work;
    this.holds--;
    this.invalidate();
  }

  /** Brings `extent` into view, seen from `elevation` if given, once no pointer is down; with `ms` 0, at once. */
  frame(extent: Extent, ms = 500, elevation?: number): void {
    const known = JSON.stringify(extent) === JSON.stringify(this.goal.extent ?? this.orbit.extent);
    if (elevation !== undefined) this.glide({ extent, elevation }, ms);
    else if (!known || ms === 0) this.glide({ extent }, ms);
  }

  /**
   * Moves the camera to `goal`, and to what an interrupted glide had not reached. Unless it is `urgent`, it waits
   * whenever a pointer is down.
   */
  glide(goal: Goal, ms: number, urgent = false): void {
    const glide = ++this.glides;
    this.goal = { ...this.goal, ...goal };
    let progress = 0;
    const advance = (to: number): void => {
      const done = ease.smooth(progress);
      this.nearGoal(to === 1 ? 1 : (ease.smooth(to) - done) / (1 - done));
      progress = to;
    };
    const unfinished = (): boolean => progress < 1 && glide === this.glides && !this.closed;
    const run = async (): Promise<void> => {
      while (unfinished()) {
        if (!urgent) await this.input.lifted();
        const start = performance.now() - progress * ms;
        await this.animate((now) => {
          if (!unfinished() || (!urgent && this.pressed.peek())) return false;
          advance(reducedMotion() ? 1 : Math.min((now - start) / ms, 1));
          return progress < 1;
        });
      }
    };
    if (ms > 0) void this.hold(run());
    else advance(1);
    this.invalidate();
  }

  /** Walks the camera round the tower. A pointer going down stops it. */
  turn(angle: number, ms = 400): Promise<void> {
    let done = 0;
    return this.tween(ms, (share) => {
      if (!this.pressed.peek()) this.orbit.azimuth += angle * (share - done);
      done = share;
    });
  }

  dragCamera(across: number, down: number): void {
    delete this.goal.azimuth;
    delete this.goal.elevation;
    this.orbit.drag(across, down);
    this.invalidate();
  }

  magnify(factor: number): void {
    delete this.goal.zoom;
    this.orbit.magnify(factor);
    this.invalidate();
  }

  /** Where a point is on the canvas, in CSS pixels. */
  project(point: Vector3): Vector2 {
    const { x, y } = point.clone().project(this.camera);
    return new Vector2(((x + 1) / 2) * this.canvas.clientWidth, ((1 - y) / 2) * this.canvas.clientHeight);
  }

  /** Gives the canvas a `locate(name)` method, by which browser tests learn where on the page to point. */
  landmarks(find: (name: string) => Vector3 | undefined): void {
    const locate = (name: string): { x: number; y: number } | null => {
      const point = find(name);
      const { left, top } = this.canvas.getBoundingClientRect();
      return point ? this.project(point).add(new Vector2(left, top)) : null;
    };
    Object.assign(this.canvas, { locate });
  }

  close(): void {
    this.closing.abort();
    this.resizing.disconnect();
    clearTimeout(this.sharpen);
    this.tick();
    this.scene.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const { geometry, material } = object as Mesh;
      geometry.dispose();
      for (const each of [material].flat() as (Material & { map?: unknown })[]) {
        if (each.map instanceof Texture) each.map.dispose();
        each.dispose();
      }
    });
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  /** Moves the camera by `share` of the way that is left. */
  private nearGoal(share: number): void {
    const { orbit } = this;
    const { extent, ...shot } = this.goal;
    for (const [name, value] of Object.entries(shot) as [keyof Shot, number][])
      orbit[name] = MathUtils.lerp(orbit[name], value, share);
    if (extent) {
      const mix = (part: keyof Extent): number => MathUtils.lerp(orbit.extent[part] ?? 0, extent[part] ?? 0, share);
      orbit.extent =
        share < 1
          ? { height: mix("height"), radius: mix("radius"), base: mix("base"), x: mix("x"), z: mix("z") }
          : extent;
    }
    if (share === 1) this.goal = {};
    orbit.place();
  }

  private resize(): void {
    this.camera.aspect = Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
    this.camera.updateProjectionMatrix();
    this.orbit.canvasHeight = Math.max(this.canvas.clientHeight, 1);
    this.orbit.place();
    this.invalidate();
  }

  private tick(): void {
    if (this.pending) {
      cancelAnimationFrame(this.pending.frame);
      clearTimeout(this.pending.timer);
    }
    const now = performance.now();
    for (const step of this.running) if (!step(now)) this.running.delete(step);
    this.pending = undefined;
    if (this.closed) return;
    this.keepPace(now);
    this.draw(this.pace.scale);
    if (this.running.size) this.invalidate();
    else if (!this.holds) delete this.canvas.dataset.moving;
    clearTimeout(this.sharpen);
    if (this.pace.scale < 1) this.sharpen = setTimeout(() => this.draw(1), 350);
  }

  private keepPace(now: number): void {
    const { pace } = this;
    if (pace.last && !document.hidden) pace.slow = now - pace.last > SLOW.ms ? pace.slow + 1 : 0;
    pace.last = this.running.size ? now : 0;
    if (pace.slow < SLOW.frames) return;
    pace.slow = 0;
    pace.scale = Math.max(pace.scale * 0.7, SLOW.leastScale / Math.min(devicePixelRatio, 2));
  }

  private draw(scale: number): void {
    const { canvas, renderer, orbit } = this;
    const ratio = Math.min(devicePixelRatio, 2) * scale;
    const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
    orbit.place();
    if (!width || !height || document.hidden) return;
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    this.room.light(orbit.azimuth, orbit.extent.height + (orbit.extent.base ?? 0));
    this.beforeDraw?.();
    renderer.render(this.scene, this.camera);
  }
}
