import type { JSX } from "preact";
import type { StackoView } from "../api/types";
import type { Session } from "../table/session";
import { HandsBoard } from "./hands/Board";
import { SteadyBoard } from "./steady/Board";

export function Board({ session }: { session: Session<StackoView> }): JSX.Element {
  return session.shown.value.options.mode === "hands" ? (
    <HandsBoard session={session} />
  ) : (
    <SteadyBoard session={session} />
  );
}
