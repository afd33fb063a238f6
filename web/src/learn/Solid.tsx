import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { StageView } from "../stage/StageView";
import { LessonScene } from "./scene";
import type { Work } from "./work";

/** The 3D picture. It has a file of its own so that three.js loads only for the lessons that need it. */
export function Solid({ work, label }: { work: Work; label: string }): JSX.Element {
  const current = useSignal(work);
  useLayoutEffect(() => void (current.value = work), [work]);
  return (
    <StageView
      label={label}
      fixed={work.switches.fixed_camera}
      build={(stage) => new LessonScene(stage, current).run()}
    />
  );
}
