import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { blockCubes } from "../angles/drawing";
import { height, pointOf, type Piece } from "../angles/geometry";
import { TowerSketch } from "../angles/Sketch";
import { readRecords, TableApi } from "../api/client";
import type { View } from "../api/types";
import { language, t } from "../app/texts";
import { FileButton } from "../ui/FileButton";
import { download, seedOf, type Query } from "./files";
import { SeedField, Thing, type Making } from "./Thing";

const SAMPLE = "NW@d1.1 SW@c4.1 US@b3.1 UN@a1.1 WN@c2.2"
  .split(" ")
  .map((move) => ({ card: move.slice(0, 2), cell: move.slice(3) }));

function Tower({ blocks, colour }: { blocks: Piece[]; colour?: (index: number) => string }): JSX.Element {
  const cubes = blocks.flatMap(({ card, cell }, index) => blockCubes(card, pointOf(cell), colour?.(index)));
  return <TowerSketch cubes={cubes} floors={height(blocks)} />;
}

/** Why a game has no plan, in the page's language. A miss is written with `=`, and places nothing. */
function refusal({ game, moves }: { game: string; moves: string[] }): { refused: string } | undefined {
  if (game !== "angles") return { refused: t("print.plan.not-angles") };
  return moves.every((move) => move.includes("=")) ? { refused: t("print.plan.no-tower") } : undefined;
}

export function Plans({ common }: { common: Query }): JSX.Element {
  const [seed, setSeed] = useState("");

  async function fromFile(file: File): ReturnType<Making> {
    const [record, ...others] = await readRecords(file, language.value);
    if (!record || others.length) return { refused: t("print.plan.several") };
    return refusal(record) ?? download("print/plan", common, { record });
  }

  return (
    <Thing
      name="plan"
      picture={<Tower blocks={SAMPLE} colour={(index) => (index === SAMPLE.length - 1 ? "#1f66b3" : "#f4f1ec")} />}
      make={() => download("print/plan", { ...common, seed: seedOf(seed) })}
      more={(run) => <FileButton label={t("print.plan.open")} onFile={(file) => run(() => fromFile(file))} />}
    >
      <SeedField value={seed} onChange={setSeed} />
    </Thing>
  );
}

export function TablePlan({ id, common }: { id: string; common: Query }): JSX.Element {
  const [view, setView] = useState<View>();
  const look = (): Promise<View> => new TableApi(id, undefined).view();
  // The picture can do without; the button reports what is wrong.
  useEffect(() => void look().then(setView, () => setView(undefined)), [id]);

  return (
    <Thing
      name="table"
      picture={<Tower blocks={view?.game === "angles" ? view.board.blocks : []} />}
      make={async () => {
        const now = await look();
        setView(now);
        return refusal(now) ?? download(`tables/${encodeURIComponent(id)}/plan`, common);
      }}
    />
  );
}
