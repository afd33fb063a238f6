/** What the server sends and takes. Seats count from 0, levels and floors from 1. */

export const GAME_NAMES = ["stacko", "angles"] as const;
export type GameName = (typeof GAME_NAMES)[number];
export const BOT_LEVELS = ["random", "easy", "medium", "hard", "expert"] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];

export interface Seat {
  name: string;
  bot: BotLevel | null;
  /** Waiting for someone to join. */
  open: boolean;
  /** The bot that plays while the seat's person is away. */
  stand_in: BotLevel | null;
}

export const NAME_LENGTH = 40;

export type SeatRequest = { name: string } | { bot: BotLevel } | { open: true };

interface ViewOf<Game extends GameName, Options, Board> {
  id: string;
  game: Game;
  /** Rises with every change to the game. */
  version: number;
  /** Rises with those, and with changes to the seats and to a take-back's consent. */
  revision: number;
  code: string;
  /** Whether the caller made the table. */
  host: boolean;
  /** A bot's seat, a stand-in, or a clock that has run out. */
  bot_to_move: BotLevel | null;
  clock: { seconds: number; left_ms: number | null } | null;
  /** Whether hints may be asked for at this table now. */
  hints: boolean;
  /** 1 for a table's first game; each rematch adds one. */
  game_number: number;
  options: Options;
  seats: Seat[];
  /** The seats that the caller's token holds. */
  you: number[];
  moves: string[];
  /** Who made each move. */
  movers: number[];
  to_move: number | null;
  legal: string[];
  over: boolean;
  winners: number[];
  end: { seat: number; reason: "resign" | "forfeit" } | null;
  /** Whether the caller may ask for a take-back, and the seats that have agreed to a pending one. */
  takeback: { possible: boolean; agreed: number[]; asked_by: number | null };
  board: Board;
}

export type StackoView = ViewOf<"stacko", StackoOptions, StackoBoard>;
export type AnglesView = ViewOf<"angles", AnglesOptions, AnglesBoard>;
export type View = StackoView | AnglesView;

export type Colour = "R" | "Y" | "G" | "B";

export interface StackoOptions {
  mode: "steady" | "hands";
  match: "standard" | "symbols" | "off";
}

export interface StackoBlock {
  /** The block's index in the dealt tower, bottom first: it never changes. */
  id: number;
  face: string;
}

/** What the next block must be. With no colour, any block in reach will do. */
export interface Demand {
  colour: Colour | null;
  number: number | null;
  /** With `match: symbols`: any Reverse, or any Skip, also matches. */
  symbol: "R" | "S" | null;
  /** Blocks still owed to a Draw Two. */
  owed: 0 | 1 | 2;
  /** No matching block is in reach, so the demand does not bind. */
  lapsed: boolean;
}

export interface StackoBoard {
  /** Bottom first, slots a, b, c. After a fall: as it stood, less the block taken. */
  levels: (StackoBlock | null)[][];
  /** Levels 1 to `reach` are in reach. */
  reach: number;
  demand: Demand;
  direction: 1 | -1;
  last: {
    block: StackoBlock;
    /** A place such as `7b`. */
    from: string;
    /** Null if the tower fell. */
    to: string | null;
    effect: "skip" | "reverse" | "draw-two" | "wild" | null;
    call: Colour | null;
    skipped: number | null;
  } | null;
  /** In the mode `hands` only. Lengths are in millimetres, and lists go by block id. */
  hands?: {
    thickness: number[];
    /** Null for a tower straight from the tray. */
    poses: number[][] | null;
    /** The place of a block that has passed the one-third mark. */
    drawn: string | null;
    /** The place of the block that was being moved when the tower began to fall. */
    toppled: string | null;
  };
}

/** How a move by hand went. A pose is a centre and a quaternion; a key is a time in milliseconds and a pose. */
export interface Motion {
  poses: number[][];
  tracks: { id: number; keys: number[][] }[];
  /** When the tower began to fall. */
  fall?: number;
}

/** The right to move a bot's hand for a while, and the moves among which it chooses. */
export interface Lease {
  version: number;
  level: BotLevel;
  moves: string[];
  seconds: number;
}

export type Direction = "N" | "E" | "S" | "W" | "U" | "D";
/** The side from which a block slides in, or to which it slides out. */
export type Way = Exclude<Direction, "D">;

export interface AnglesOptions {
  hand: "spread" | "pile";
  stuck: "pass" | "out";
  side: "words" | "picture";
  reading: "corner" | "path";
}

export interface AnglesBlock {
  card: string;
  /** The corner cube's cell, such as `b3.2`. */
  cell: string;
  seat: number;
}

export interface Hand {
  /** Spread: every card. Pile: the top card alone. */
  cards: string[];
  size: number;
  /** A pile's cards that were seen to go to the bottom and are still under the top card, upper first. */
  bottom: string[];
  /** Those of `cards` that have a place now. */
  placeable: string[];
  out: boolean;
}

export interface AnglesBoard {
  /** In the order placed. */
  blocks: AnglesBlock[];
  hands: Hand[];
  last: {
    card: string;
    cell: string;
    /** The orientation put down, if it was not the card's. */
    miss: string | null;
    way: Way;
    lift: { card: string; out: Way; back: Way } | null;
  } | null;
  /** The turns that passed by themselves since the last move, in order. */
  passes: { seat: number; why: "no-place" | "to-bottom" | "out"; card: string | null }[];
}

/** How far a solo Angles position can go: `blocks` in all is within reach, and no more than `most`. */
export interface Reach {
  blocks: number;
  most: number;
  proved: boolean;
}

export interface Outlook extends Reach {
  version: number;
  /** `yes` and `no` are proved. */
  perfect: "yes" | "no" | "unknown";
}

export interface Hint {
  move: string;
  reason: string;
  params: {
    colour?: Colour | null;
    number?: number | null;
    seat?: number;
    count?: number;
    before?: number;
    after?: number;
  };
  /** The mover's chance to win; null alone. */
  chance: number | null;
  proved: boolean;
  outlook: Reach | null;
}

export interface Point {
  /** Each seat's chance to win. In solo Angles, the blocks within reach as a share of all. */
  chances: number[];
  proved: boolean;
  best: string | null;
}

/** The move that decided a game. `ply` counts from 1; `before` and `after` are the mover's chances. */
export interface Decisive {
  ply: number;
  seat: number;
  played: string;
  better: Hint;
  before: number;
  after: number;
  proved: boolean;
}

export interface Analysis {
  version: number;
  done: boolean;
  /** The position after each number of moves, from none; null until it has been analysed. */
  points: (Point | null)[];
  decisive: Decisive | null;
}

export const REACTIONS = ["nice", "wow", "oops", "thinking", "thanks"] as const;
export type Reaction = (typeof REACTIONS)[number];

export interface Presence {
  seats: number[];
  host: boolean;
  watchers: number;
}

interface HandEvent {
  event: "hand";
  ply: number;
  data: number[];
}

/** What a socket carries besides views. */
export type TableEvent =
  | ({ event: "presence" } & Presence)
  | { event: "reaction"; seat: number; name: Reaction }
  | HandEvent
  | { event: "pong" };
export type FromPage = { event: "ping" } | { event: "reaction"; name: Reaction } | HandEvent;

/** The body of every error answer. */
export interface Problem {
  reason: string;
  message: string;
  /** Angles, `falls`: the cards of the blocks that would tip; the new block goes by its orientation. */
  tipping?: string[];
  /** Angles, `no-way-in`: for each way, the cards of the blocks that bar it. */
  barred?: Record<Way, string[]>;
}

export interface GameRecord {
  game: GameName;
  players: string[];
  moves: string[];
  /** Our own addition to a saved game: the level of each seat that a bot had. */
  bots?: unknown;
}

export type TableRequest =
  | { game: GameName; options: Record<string, string | number>; seats: SeatRequest[]; clock?: number; hints?: boolean }
  | { record: GameRecord; seats?: SeatRequest[] };

export interface ClassPlan {
  lessons: Lesson[];
  switches: Switches;
  language: "en" | "pl" | "pt";
}

export interface Class extends ClassPlan {
  id: string;
  code: string;
}

export interface Nickname {
  number: number;
  animal: string;
  emoji: string;
}

/** Tasks answered, and those right at the first try. */
export interface Score {
  tasks: number;
  right: number;
}

export interface Tally {
  score: Score;
  lessons: Record<string, Score>;
  orientations: Record<string, Score>;
  mistakes: Record<string, number>;
}

export interface Pupil extends Nickname {
  active_at: number;
  lesson: Lesson | null;
  done: number;
  finished: Lesson[];
  stuck: boolean;
  tally: Tally;
}

export interface Results {
  pupils: Pupil[];
  total: Tally;
}

export interface ClassReport {
  revision: number;
  now: number;
  /** Null if nothing has changed. */
  results: Results | null;
}

export type Lesson = "compass" | "picture" | "words" | "naming" | "updown" | "camera" | "stand" | "views";
export interface Switches {
  flat: boolean;
  side: "words" | "picture";
  compass: boolean;
  fixed_camera: boolean;
  tasks: number;
}
export interface SentAttempt {
  lesson: Lesson;
  run: number;
  number: number;
  try: number;
  level: number;
  seed: number;
  answer: string;
}
export type ViewName = "top" | "front" | "side";
/** Rows of squares, the upper row first, with `#` for a filled one. */
export type Views = Record<ViewName, string[]>;

export interface Draw {
  level: number;
  seed: number;
}

export interface Task extends Draw {
  lesson: Lesson;
  kind: "point" | "turn" | "name" | "stand" | "build";
  orientation: string | null;
  solution: string;
  facing: Exclude<Way, "U">;
  /** The bearings that are labelled. */
  compass: string;
  side: Switches["side"];
  card: string | null;
  start: string | null;
  blocks: string[];
  choices: string[];
  views: Views | null;
}

export interface Judgement {
  mistake: string | null;
  /** The cards of the blocks that would fall. */
  tipping: string[];
}

export type PuzzleKind = "tower" | "stacko" | "angles";
export type Position = Pick<
  View,
  "game" | "options" | "moves" | "movers" | "to_move" | "legal" | "over" | "winners" | "board"
>;

export interface Puzzle {
  kind: PuzzleKind;
  level: string;
  /** The player's own moves: the cards left, or the n of a win in n. */
  goal: number;
  position: Position;
}

export interface PuzzleStep {
  status: "playing" | "solved" | "wrong" | "stuck";
  /** After the player's move, and after each reply to it. */
  positions: Position[];
}

/** The moves that solve the puzzle after the first `keep` of the player's. */
export interface Solution {
  keep: number;
  moves: string[];
}
