/** The table of games. A game's board, and with it three.js, loads only when it is opened. */
import type { ComponentType } from "preact";
import type { GameName } from "../host/types";
import type { Game } from "../table/game";
import { Session } from "../table/session";
import { angles } from "./angles/game";
import { stacko } from "./stacko/game";

export type BoardComponent = ComponentType<{ session: Session }>;

/** A board is only ever given a session of its own game, which the types cannot express. */
const boardOf = ({ Board }: { Board: unknown }): BoardComponent => Board as BoardComponent;

export const GAMES: Record<GameName, Game & { loadBoard: () => Promise<BoardComponent> }> = {
  stacko: { ...stacko, loadBoard: () => import("./stacko/Board").then(boardOf) },
  angles: { ...angles, loadBoard: () => import("./angles/Board").then(boardOf) },
};
