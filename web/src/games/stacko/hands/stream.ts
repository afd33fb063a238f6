/** The snapshot of a turn by hand that other devices get: its stage, and the pose of each block that has moved. */
import type { StackoBoard } from "../../../host/types";
import type { SimulationState } from "../physics/messages";
import { posesOf } from "../physics/setup";

const VISIBLE = 0.004;
const STAGES = { underWay: 0, falling: 1, ended: 2 };

export interface Snapshot {
  stage: keyof typeof STAGES;
  poses: number[];
}

export function packed({ frame, phase }: SimulationState, board: StackoBoard): number[] {
  const moved = posesOf(board).flatMap((stored, block) => {
    const pose = [...frame.poses.subarray(block * 7, block * 7 + 7)];
    return pose.some((value, i) => Math.abs(value - (stored[i] ?? 0)) > VISIBLE) ? [block, ...pose] : [];
  });
  const ended = phase === "settling" || phase === "laid" || phase === "fallen";
  return [STAGES[ended ? "ended" : phase === "falling" ? "falling" : "underWay"], ...moved];
}

export function unpacked([stage = 0, ...moved]: number[], board: StackoBoard): Snapshot {
  const poses: number[][] = posesOf(board);
  for (let at = 0; at + 8 <= moved.length; at += 8) {
    const block = moved[at] ?? -1;
    if (poses[block]) poses[block] = moved.slice(at + 1, at + 8);
  }
  return { stage: (Object.keys(STAGES) as Snapshot["stage"][])[stage] ?? "underWay", poses: poses.flat() };
}
