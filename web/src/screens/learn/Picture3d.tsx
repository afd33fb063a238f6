import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { StageView } from "../../stage/StageView";
import { LessonScene } from "./scene";
import type { TaskState } from "./taskState";

/** The 3D picture. It has a file of its own so that three.js loads only for the lessons that need it. */
export function Picture3d({ work, label }: { work: TaskState; label: string }) {
  const current = useSignal(work);
  useLayoutEffect(() => void (current.value = work), [work]);
  return (
    <StageView
      label={label}
      fixed={work.step.switches.fixed_camera}
      build={(stage) => new LessonScene(stage, current).run()}
    />
  );
}
