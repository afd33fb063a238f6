import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { noWebGl } from "../lib/prefs";
import { t } from "../lib/texts";
import { IconButton } from "../ui/Icon";
import { Stage } from "./stage";

interface Props {
  /** What the picture shows, for screen readers. */
  label: string;
  /** Builds the scene, once. Returns a function that cleans up. */
  build: (stage: Stage) => () => void;
  /** Leaves the camera's buttons out. */
  fixed?: boolean;
  /** More tools, under the camera's. */
  children?: ComponentChildren;
}

/** The picture keeps its height under a finger, so that a panel which comes or goes cannot jerk the block in hand. */
function holdHeight({ currentTarget, isPrimary, type }: PointerEvent): void {
  const canvas = currentTarget as HTMLCanvasElement;
  if (isPrimary) canvas.style.height = type === "pointerdown" ? `${canvas.getBoundingClientRect().height}px` : "";
}

/** The 3D picture and its camera buttons. Where WebGL cannot be had, it switches the page to the flat view. */
export function StageView({ label, build, fixed, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const live = useRef<Stage | null>(null);

  useLayoutEffect(() => {
    if (!canvas.current) return;
    try {
      live.current = new Stage(canvas.current);
    } catch {
      noWebGl.value = true;
      return;
    }
    const stage = live.current;
    const undo = build(stage);
    return () => {
      undo();
      stage.close();
    };
  }, []);

  return (
    <>
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        onPointerDown={holdHeight}
        onPointerUp={holdHeight}
        onPointerCancel={holdHeight}
      />
      <div class="tools">
        {!fixed && (
          <>
            <IconButton
              icon="turn-right"
              label={t("camera.left")}
              onClick={() => void live.current?.turn(-Math.PI / 2)}
            />
            <IconButton
              icon="turn-left"
              label={t("camera.right")}
              onClick={() => void live.current?.turn(Math.PI / 2)}
            />
          </>
        )}
        {children}
      </div>
    </>
  );
}
