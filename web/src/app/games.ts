/** The two games, as far as the screens outside them need to know. Boards load only when a table opens. */
import type { ComponentType } from "preact";
import { Rules as AnglesRules } from "../angles/Rules";
import type { GameName } from "../api/types";
import { Rules as StackoRules } from "../stacko/Rules";
import type { Session } from "../table/session";

export type BoardComponent = ComponentType<{ session: Session }>;

interface GameEntry {
  mostSeats: number;
  /** Each option's values; the first is the default. */
  options: Record<string, string[]>;
  Rules: ComponentType;
  board: () => Promise<BoardComponent>;
}

export const GAMES: Record<GameName, GameEntry> = {
  stacko: {
    mostSeats: 10,
    options: { mode: ["hands", "steady"], match: ["standard", "symbols", "off"] },
    Rules: StackoRules,
    board: async () => (await import("../stacko/Board")).Board as unknown as BoardComponent,
  },
  angles: {
    mostSeats: 4,
    options: {
      hand: ["spread", "pile"],
      side: ["words", "picture"],
      reading: ["corner", "path"],
      stuck: ["pass", "out"],
    },
    Rules: AnglesRules,
    board: async () => (await import("../angles/Board")).Board as unknown as BoardComponent,
  },
};
