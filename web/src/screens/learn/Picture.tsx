/** The task's blocks: in 3D, or as a drawing that is handled in the same way. */
import { useEffect, useRef, useState } from "preact/hooks";
import { height, turnBearing } from "../../games/angles/geometry";
import { swipe } from "../../games/angles/swipe";
import { flat } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { IconButton } from "../../ui/Icon";
import { Drawing, type Drawn } from "./Drawing";
import type { Picture3d } from "./Picture3d";
import { centred } from "./shapes";
import type { TaskState } from "./taskState";
import { sceneWords } from "./words";

/** A block in the air is drawn on the empty field, or just over the tower, where its directions can be read. */
function drawnBlocks({ task, held, blocks, colour, tipping }: TaskState): Drawn[] {
  const { card, cell } = held.value;
  const low = centred(card).cell;
  const hovering = `${low.slice(0, 3)}${Number(low.slice(3)) + (blocks.value.length && height(blocks.value) + 1)}`;
  // One that has yet to be put down is pale.
  const paint = cell || task.kind === "turn" ? colour : "#fdf1d2";
  return [
    ...blocks.value,
    { card, cell: cell ?? hovering, colour: paint, dotted: true, striped: tipping.value.includes(card) },
  ];
}

function Flat({ work }: { work: TaskState }) {
  const follow = useRef<ReturnType<typeof swipe> | null>(null);
  const { facing, task } = work;
  const walk = (quarters: number) => (): void => void (facing.value = turnBearing(facing.value, quarters));
  return (
    <>
      <div
        class="learn-flat"
        role="img"
        aria-label={sceneWords(work)}
        data-turnable={work.turnable || undefined}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          follow.current = swipe(event, facing.value, (quarter) => work.rotate(quarter));
        }}
        onPointerMove={(event) => follow.current?.(event)}
        onLostPointerCapture={() => (follow.current = null)}
      >
        <Drawing
          blocks={drawnBlocks(work)}
          facing={facing.value}
          labels={work.labels.value}
          floors={task.kind === "name" ? 1 : 3}
        />
      </div>
      {!work.step.switches.fixed_camera && (
        <div class="tools">
          <IconButton icon="turn-right" label={t("camera.left")} onClick={walk(1)} />
          <IconButton icon="turn-left" label={t("camera.right")} onClick={walk(-1)} />
        </div>
      )}
    </>
  );
}

export function Picture({ work }: { work: TaskState }) {
  const [solid, setSolid] = useState<{ Picture3d: typeof Picture3d }>();
  useEffect(() => {
    // Until the 3D picture has come, or if it cannot, the drawing does its job.
    if (!flat.value) import("./Picture3d").then(setSolid, () => undefined);
  }, [flat.value]);
  return solid && !flat.value ? <solid.Picture3d work={work} label={sceneWords(work)} /> : <Flat work={work} />;
}
