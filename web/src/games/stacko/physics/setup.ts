/** From the server's board to the simulation's terms, and back to a move. */
import type { StackoBoard } from "../../../host/types";
import { BLOCK, blockAt, blocksOf, nameOf, placeOf, SLOTS, type Pose } from "../layout";
import type { Choice, Setup } from "./messages";
import { fromMillimetres, MM } from "./motion";
import { stacked } from "./stack";

function idAt(board: StackoBoard, text: string | null | undefined): number | null {
  return text ? (blockAt(board, placeOf(text))?.id ?? null) : null;
}

export function placeOfId(board: StackoBoard, id: number): string {
  const found = blocksOf(board).find(({ block }) => block.id === id);
  return found ? nameOf(found.place) : "";
}

export function setupOf(board: StackoBoard, legal: string[], helped = false): Setup {
  const { hands } = board;
  return {
    levels: board.levels.map((row) => row.map((block) => block?.id ?? null)),
    thickness: hands?.thickness.map((mm) => mm / MM) ?? [],
    poses: hands?.poses?.map(fromMillimetres) ?? null,
    takeable: choicesOf(board, legal).map(({ id }) => id),
    drawn: idAt(board, hands?.drawn),
    toppled: idAt(board, hands?.toppled),
    helped,
  };
}

/** Where the blocks stand, by id. */
export function posesOf(board: StackoBoard): Pose[] {
  const { poses, levels, thickness } = setupOf(board, []);
  const all = poses ?? stacked(levels, thickness);
  // A fall that was recorded without its motion has a block that is in no level: it lies beside the tower.
  return Array.from(thickness, (_, id) => all[id] ?? [4, BLOCK.height / 2, 2, 0, 0, 0, 1]);
}

/** The blocks that `moves` lay, in order, each with its slots. */
export function choicesOf(board: StackoBoard, moves: string[]): Choice[] {
  const slots = new Map<number, number[]>();
  for (const move of moves) {
    const [id, slot] = [idAt(board, move), SLOTS.findIndex((each) => move.includes(`-${each}`))];
    if (id !== null && slot >= 0) slots.set(id, [...(slots.get(id) ?? []), slot]);
  }
  return [...slots].map(([id, own]) => ({ id, slots: own }));
}

/** Those of `moves` that lay block `id` in `slot`: one for each colour that may be named. With no slot, its fall. */
export function movesOf(board: StackoBoard, moves: string[], id: number, slot: number | null): string[] {
  const place = placeOfId(board, id);
  return slot === null ? [`${place}!`] : moves.filter((move) => move.startsWith(`${place}-${SLOTS[slot]}`));
}
