/**
 * What the host sends and takes. `npm run types` generates the shapes from `openapi.json`, and this file names their
 * parts. Seats count from 0, and levels and floors from 1.
 */
import type * as Api from "./openapi";

export type * from "./openapi";

export type View = Api.StackoView | Api.AnglesView;
export type Position = Api.Puzzle["position"];
export type GameName = View["game"];
export type BotLevel = Api.Lease["level"];
export type Colour = NonNullable<Api.Demand["colour"]>;
/** The side from which a block slides in, or to which it slides out. */
export type Way = Api.AnglesMove["way"];
export type Direction = Way | "D";
export type Lesson = Api.Task["lesson"];
export type Switches = Api.ClassView["switches"];
export type Work = Api.WorkOutput;
export type Pairs = Api.PairsOutput;
export type Activity = Api.GivenAnswer["lesson"];
export type ClassBackup = Api.ClassBackupOutput;
export type TaskSeed = Pick<Api.Task, "level" | "seed">;
export type ViewName = keyof Api.Views;
export type Nickname = Omit<Api.NewPupil, "token">;
export type PuzzleKind = Api.Puzzle["kind"];

export const GAME_NAMES: GameName[] = ["stacko", "angles"];
export const BOT_LEVELS: BotLevel[] = ["random", "easy", "medium", "hard", "expert"];
export const NAME_LENGTH = 40;

// OpenAPI does not describe WebSockets, so a table's events are written out here.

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
