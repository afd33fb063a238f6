import { useEffect, useState } from "preact/hooks";
import { angles } from "../../games/angles/game";
import { towerOf } from "../../games/angles/geometry";
import { BlocksSketch } from "../../games/angles/Sketch";
import { download, downloadTablePlan, type Query } from "../../host/print";
import { readRecords, TableApi } from "../../host/tables";
import type { View } from "../../host/types";
import { language, t } from "../../lib/texts";
import { FileButton } from "../../ui/FileButton";
import { PrintForm, SeedField, seedOf, type MakeFile } from "./PrintForm";

const SAMPLE = towerOf("NW@d1.1 SW@c4.1 US@b3.1 UN@a1.1 WN@c2.2");

/** Why a game has no plan, in the page's language.  */
function refusal({ game, moves }: { game: string; moves: string[] }): { refused: string } | undefined {
  if (game !== "angles") return { refused: t("print.plan.not-angles") };
  return moves.every((move) => angles.isMiss?.(move)) ? { refused: t("print.plan.no-tower") } : undefined;
}

export function Plans({ common }: { common: Query }) {
  const [seed, setSeed] = useState("");

  async function fromFile(file: File): ReturnType<MakeFile> {
    const [record, ...others] = await readRecords(file, language.value);
    if (!record || others.length) return { refused: t("print.plan.several") };
    return refusal(record) ?? download("plan", common, { record });
  }

  return (
    <PrintForm
      name="plan"
      picture={
        <BlocksSketch blocks={SAMPLE} colour={(index) => (index === SAMPLE.length - 1 ? "#1f66b3" : "#f4f1ec")} />
      }
      make={() => download("plan", { ...common, seed: seedOf(seed) })}
      more={(run) => <FileButton label={t("print.plan.open")} onFile={(file) => run(() => fromFile(file))} />}
    >
      <SeedField value={seed} onChange={setSeed} />
    </PrintForm>
  );
}

/** With `game`, it is the plan of that earlier game. */
export function TablePlan({ id, game, common }: { id: string; game?: number; common: Query }) {
  const [view, setView] = useState<View>();
  const look = (): Promise<View> => new TableApi(id, undefined, game).view();
  // If this fails, the picture stays empty. The button reports the problem when it is pressed.
  useEffect(() => void look().then(setView, () => setView(undefined)), [id, game]);

  return (
    <PrintForm
      name="table"
      picture={<BlocksSketch blocks={view?.game === "angles" ? view.board.blocks : []} />}
      make={async () => {
        const now = await look();
        setView(now);
        return refusal(now) ?? downloadTablePlan(id, { ...common, ...(game && { game }) });
      }}
    />
  );
}
