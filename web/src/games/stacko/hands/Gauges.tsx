/** Shows how much a block resists the hand. */
import { t } from "../../../lib/texts";
import type { HandsScene } from "./scene";
import type { HandsTurn } from "./turn";

const STRAIN_OF = { loose: 0.12, snug: 0.5, tight: 0.92 };

/** Over the stage: the elastic from block to pointer, which thickens with the strain, and the word for a tested block. */
export function Overlay({ scene }: { scene: HandsScene }) {
  const [band, felt] = [scene.band.value, scene.felt.value];
  return (
    <div class="hands-overlay" aria-hidden="true">
      {band && (
        <svg style={{ "--strain": band.strain }}>
          <line x1={band.from.x} y1={band.from.y} x2={band.to.x} y2={band.to.y} />
          <circle cx={band.to.x} cy={band.to.y} r={9} />
        </svg>
      )}
      {felt && (
        <span key={felt} class={felt.feel} style={{ left: `${felt.at.x}px`, top: `${felt.at.y}px` }}>
          {t(`stacko.feel.${felt.feel}`)}
        </span>
      )}
    </div>
  );
}

export function Resistance({ turn, scene }: { turn: HandsTurn; scene?: HandsScene }) {
  const felt = scene?.felt.value;
  const strain = felt ? STRAIN_OF[felt.feel] : (turn.report.value?.strain ?? 0);
  return (
    <div class="hands-resistance" aria-hidden="true">
      <span class="note">{t("stacko.resistance")}</span>
      <div style={{ "--strain": strain }} />
    </div>
  );
}
