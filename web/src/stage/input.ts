/** Turns pointer events into hovers, taps, grabs and camera moves. */
import { signal } from "@preact/signals";
import { Raycaster, Vector2, type Camera } from "three";
import { sleep } from "../lib/sleep";

const TAP_PIXELS = 8;
/** The two fingers of a pinch land within this time, and the first may slide a little meanwhile. */
const PINCH_MS = 150;

export interface Pointer {
  /** In CSS pixels from the canvas's top left corner. */
  at: Vector2;
  ray: Raycaster;
  touch: boolean;
  /** When it happened, on the clock of `performance.now()`. */
  time: number;
  /** Whether it is over the canvas. */
  inside: boolean;
}

/** Something held by one pointer. Once that pointer has moved, other pointers are ignored until it ends. */
export interface Grab {
  move(pointer: Pointer): void;
  /** `tapped`: the pointer hardly moved. */
  release(pointer: Pointer, tapped: boolean): void;
  /** The browser took the pointer away, or a second finger began a pinch. */
  cancel(): void;
}

export interface Gestures {
  /** A mouse moved with no button down, or left (null). True means that it is over something to press. */
  hover?(pointer: Pointer | null): boolean;
  /** A pointer went down. Without a grab, a drag turns the camera. */
  grab?(pointer: Pointer): Grab | null;
  /** A press that grabbed nothing ended where it began. */
  tap?(pointer: Pointer): void;
}

interface Host {
  canvas: HTMLCanvasElement;
  camera: Camera;
  gestures: Gestures;
  dragCamera(across: number, down: number): void;
  magnify(factor: number): void;
}

export function pointerAt(host: Pick<Host, "canvas" | "camera">, at: Vector2, touch = false, time = 0): Pointer {
  const ray = new Raycaster();
  const { clientWidth, clientHeight } = host.canvas;
  ray.setFromCamera(new Vector2((at.x / clientWidth) * 2 - 1, 1 - (at.y / clientHeight) * 2), host.camera);
  return { at, ray, touch, time, inside: at.x >= 0 && at.y >= 0 && at.x <= clientWidth && at.y <= clientHeight };
}

/** Browsers merge pointer moves into one event for each frame. The original samples do not depend on the frame rate. */
function samplesOf(event: PointerEvent): PointerEvent[] {
  // Pages served over plain HTTP have no such method.
  const samples = event.getCoalescedEvents?.() ?? [];
  return samples.length ? samples : [event];
}

export class Input {
  /** Whether a pointer is down. */
  readonly pressed = signal(false);
  private readonly down = new Map<number, Vector2>();
  /** The only pointer that is down. A pinch has none, so the finger that is lifted last does nothing. */
  private press: { id: number; start: Pointer; moved: boolean; grab: Grab | null } | undefined;

  constructor(
    private readonly host: Host,
    signal: AbortSignal,
  ) {
    const { canvas } = host;
    canvas.addEventListener("pointerdown", (event) => this.begin(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.move(event), { signal });
    canvas.addEventListener("pointerup", (event) => this.end(event, true), { signal });
    canvas.addEventListener("pointercancel", (event) => this.end(event, false), { signal });
    canvas.addEventListener("lostpointercapture", (event) => this.end(event, false), { signal });
    canvas.addEventListener("pointerleave", () => host.gestures.hover?.(null), { signal });
    addEventListener("blur", () => this.abandon(), { signal });
    document.addEventListener("visibilitychange", () => this.abandon(), { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    // Left to the browser, a tap would take the focus from the dock, and a flick would swallow the next tap.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { signal, passive: false });
    canvas.addEventListener("wheel", (event) => this.wheel(event), { signal, passive: false });
  }

  /** Waits until no pointer is down. */
  async lifted(): Promise<void> {
    while (this.pressed.peek() && this.host.canvas.isConnected) await sleep(50);
  }

  private pointer(event: PointerEvent): Pointer {
    const box = this.host.canvas.getBoundingClientRect();
    const at = new Vector2(event.clientX - box.left, event.clientY - box.top);
    return pointerAt(this.host, at, event.pointerType === "touch", event.timeStamp);
  }

  private begin(event: PointerEvent): void {
    const { press } = this;
    if (press?.grab && press.moved && event.timeStamp - press.start.time > PINCH_MS) return;
    const pointer = this.pointer(event);
    this.host.canvas.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, pointer.at);
    this.pressed.value = true;
    if (this.down.size > 1) {
      this.press = undefined;
      press?.grab?.cancel();
      return;
    }
    const main = event.button === 0;
    const grab = main ? (this.host.gestures.grab?.(pointer) ?? null) : null;
    this.press = { id: event.pointerId, start: pointer, moved: !main, grab };
  }

  private move(event: PointerEvent): void {
    const pointer = this.pointer(event);
    const before = this.down.get(event.pointerId);
    const { press, host } = this;
    if (!before) {
      if (!this.down.size && !pointer.touch) host.canvas.style.cursor = host.gestures.hover?.(pointer) ? "pointer" : "";
      return;
    }
    this.down.set(event.pointerId, pointer.at);
    if (press && pointer.at.distanceTo(press.start.at) > TAP_PIXELS) press.moved = true;
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    if (press?.grab) for (const each of samplesOf(event)) press.grab.move(this.pointer(each));
    else if (other) host.magnify(pointer.at.distanceTo(other) / Math.max(before.distanceTo(other), 1));
    else if (press?.moved) {
      const step = pointer.at.clone().sub(before).divideScalar(host.canvas.clientHeight);
      host.dragCamera(step.x, step.y);
    }
  }

  private end(event: PointerEvent, released: boolean): void {
    const press = this.press;
    this.down.delete(event.pointerId);
    this.pressed.value = this.down.size > 0;
    if (press?.id !== event.pointerId) return;
    this.press = undefined;
    if (!released) press.grab?.cancel();
    else if (press.grab) press.grab.release(this.pointer(event), !press.moved);
    else if (!press.moved) this.host.gestures.tap?.(this.pointer(event));
  }

  /** Cancels a press when the page loses the focus, as the release may never arrive. */
  private abandon(): void {
    this.press?.grab?.cancel();
    this.press = undefined;
    this.down.clear();
    this.pressed.value = false;
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    if (!this.press?.grab) this.host.magnify(Math.exp(-pixels / 700));
  }
}
