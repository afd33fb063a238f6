import type { StackoView } from "../../host/types";
import type { Session } from "../../table/session";
import { HandsBoard } from "./hands/Board";
import { SteadyBoard } from "./steady/Board";

export function Board({ session }: { session: Session<StackoView> }) {
  return session.shown.value.options.mode === "hands" ? (
    <HandsBoard session={session} />
  ) : (
    <SteadyBoard session={session} />
  );
}
