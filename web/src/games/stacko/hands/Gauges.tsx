/** What is said and shown on the stage, by the block in hand. */
import { t } from "../../../lib/texts";
import type { HandsScene } from "./scene";
import type { HandsTurn } from "./turn";

/** The text's key, and the class that colours it. */
function wordFor(turn: HandsTurn, scene: HandsScene): [key: string, tone: string] | undefined {
  const felt = scene.felt.value;
  if (turn.tight.value !== null) return ["stacko.word.tight", "tight"];
  if (felt) return [`stacko.feel.${felt}`, felt];
  if (!turn.mine.value || turn.phase.value !== "hovering" || turn.needsColour.value) return;
  if (turn.tapLays.value) return ["stacko.word.tap", "loose"];
  if (turn.report.value?.landing)
    return [scene.stage.pressed.value ? "stacko.word.let-go" : "stacko.word.tap", "loose"];
  if (!scene.stage.pressed.value) return ["stacko.word.off-slot", "snug"];
}

/** The elastic from block to pointer, which thickens with the strain, a gauge of that strain, and a word. */
export function Overlay({ turn, scene }: { turn: HandsTurn; scene: HandsScene }) {
  const [band, at] = [scene.band.value, scene.blockAt.value];
  const [key, tone] = wordFor(turn, scene) ?? [];
  const style = { "--x": `${at?.x ?? 0}px`, "--y": `${at?.y ?? 0}px`, "--strain": band?.strain ?? 0 };
  return (
    <div class="hands-overlay" style={style} aria-hidden="true">
      {band && (
        <svg>
          <line x1={band.from.x} y1={band.from.y} x2={band.to.x} y2={band.to.y} />
          <circle cx={band.to.x} cy={band.to.y} r={9} />
        </svg>
      )}
      {at && (
        <div class="by-block">
          {key ? (
            <span key={key} class={tone}>
              {t(key)}
            </span>
          ) : (
            band && <div class="hands-resistance" />
          )}
        </div>
      )}
    </div>
  );
}
