/** The task's blocks: in 3D, or as a drawing that is handled in the same way. */
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { height, veer } from "../angles/geometry";
import { swipe } from "../angles/swipe";
import { flat } from "../app/prefs";
import { t } from "../app/texts";
import { IconButton } from "../ui/Icon";
import { Drawing, type Drawn } from "./Drawing";
import { centred } from "./shapes";
import type { Solid } from "./Solid";
import { sceneWords } from "./words";
import type { Work } from "./work";

/** A block in the air is drawn on the empty field, or just over the tower, where its directions can be read. */
function drawnBlocks({ task, held, blocks, colour, tipping }: Work): Drawn[] {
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

function Flat({ work }: { work: Work }): JSX.Element {
  const follow = useRef<ReturnType<typeof swipe> | null>(null);
  const { facing, task } = work;
  const walk = (quarters: number) => (): void => void (facing.value = veer(facing.value, quarters));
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
      {!work.switches.fixed_camera && (
        <div class="tools">
          <IconButton icon="turn-right" label={t("camera.left")} onClick={walk(1)} />
          <IconButton icon="turn-left" label={t("camera.right")} onClick={walk(-1)} />
        </div>
      )}
    </>
  );
}

export function Picture({ work }: { work: Work }): JSX.Element {
  const [solid, setSolid] = useState<{ Solid: typeof Solid }>();
  useEffect(() => {
    // Until the 3D picture has come, or if it cannot, the drawing does its job.
    if (!flat.value) import("./Solid").then(setSolid, () => undefined);
  }, [flat.value]);
  return solid && !flat.value ? <solid.Solid work={work} label={sceneWords(work)} /> : <Flat work={work} />;
}
