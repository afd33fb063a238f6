/** What differs between the games. Each game fills this in, and `games/games.ts` lists them. */
import type { ComponentType } from "preact";
import type { Hint, TableRequest, View } from "../host/types";
import type { Box } from "../ui/Boxes";

/** A value for each option, as the setup screen offers it. */
export type Options = Record<string, string>;

export interface Game<V extends View = View> {
  name: V["game"];
  /** The picture on the first screen. */
  art: Box[];
  Rules: ComponentType;
  /** The game's own preferences, which belong to this browser and not to a table. */
  Preferences?: ComponentType;

  mostSeats: number;
  leastSeats(options: Options): number;
  /** Each option's values. The first is the default. */
  options: Record<string, string[]>;
  /** Further options that the chosen ones allow. */
  extraOptions?(options: Options): Record<string, string[]>;
  /** Options that this browser needs, whatever was chosen. */
  forcedOptions?(): Options;
  /** The options as the host takes them, if they need converting. */
  hostOptions?(options: Options): Record<string, string | number>;
  /** A second mode, which the first screen offers beside the chosen one. */
  otherMode?(options: Options): string | undefined;

  /** A few words for each move so far, for the move list. */
  moveLabels(view: V): string[];
  /** A short name for a move that can be made in `view`. */
  moveName(view: V, move: string): string;
  /** The same move as an instruction. */
  moveWords(view: V, move: string): string;
  /** A puzzle's first hint, which tells only part of the move. */
  partialHint(view: V, move: string): string;
  /** The game's own name for a hint's reason, and the words that fill its `{blocks}`. */
  hintTerms?(hint: Hint): { reason: string; blocks: string };
  /** Whether a half-made move has ruled a hinted move out. */
  rulesOut?(view: V, move: string): boolean;
  /** Whether a move placed nothing. */
  isMiss?(move: string): boolean;

  /** The number of blocks in a perfect solo game. Without it, a solo game has no review. */
  soloBlocks?(view: V): number;
  handOf?(view: V, seat: number): { size: number; out: boolean } | undefined;
  /** Whether some cards are hidden. Then there is no take-back, and the record waits for the end. */
  hidesCards?(view: V): boolean;
  /** The half-made move that the table keeps, if it keeps one. */
  turnOf?(view: V): TableRequest["turn"];
  /** Whether a building plan of the tower can be printed. */
  hasPlan?(view: V): boolean;
  /** What a newcomer should know before taking a seat. */
  joinNote?(view: V): string | undefined;
}
