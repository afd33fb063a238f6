import type { AnglesView } from "../../host/types";
import { listOf, t } from "../../lib/texts";
import { cellAt, cubes, floorsOf, height, range } from "./geometry";
import { pieceWords } from "./words";

/** The tower for screen readers: what fills each floor, then the blocks in the order placed. */
export function TowerText({ view }: { view: AnglesView }) {
  const { blocks } = view.board;
  const filling = (floor: number): string[] =>
    blocks.flatMap((block, index) => {
      const squares = cubes(block).flatMap((cube) => (cube[2] === floor ? [cellAt(cube).slice(0, 2)] : []));
      return squares.length ? [t("angles.text.squares", { number: index + 1, squares: listOf(squares.sort()) })] : [];
    });
  return (
    <section class="unseen" aria-label={t("angles.text.title")}>
      <p>{t("angles.text.field", { top: floorsOf(view) })}</p>
      {range(height(blocks)).map((floor) => (
        <p key={floor}>{`${t("angles.floor", { floor: floor + 1 })}: ${filling(floor).join("; ")}.`}</p>
      ))}
      {blocks.length > 0 && (
        <ol>
          {blocks.map((block) => (
            <li key={block.card}>{pieceWords(block, view.options.reading)}</li>
          ))}
        </ol>
      )}
    </section>
  );
}
