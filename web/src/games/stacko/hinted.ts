import type { StackoView } from "../../host/types";
import type { Session } from "../../table/session";
import { partsOf } from "./layout";

/** The parts of the move that the coach points out, if there is one. */
export function hintedParts({ hinted, shown }: Session<StackoView>): Partial<ReturnType<typeof partsOf>> {
  return hinted.value ? partsOf(hinted.value.move, shown.value.board) : {};
}
