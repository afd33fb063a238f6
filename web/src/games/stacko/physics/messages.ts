/** What a player, or a bot, tells the hand, and what the hand tells them. Nothing here needs the engine. */
import type { BotLevel, MoveMotion } from "../../../host/types";
import type { Pose } from "../layout";
import type { Frame } from "./clip";
import type { Collapse } from "./collapse";
import type { Levels } from "./stack";

/** The tower at the start of a turn. Lists go by block id. */
export interface Setup {
  levels: Levels;
  thickness: number[];
  /** Null for a tower straight from the tray. */
  poses: Pose[] | null;
  /** The blocks that may be drawn more than a third out. */
  takeable: number[];
  /** A block that has passed that mark, and must be taken. */
  drawn: number | null;
  /** The block that was being moved when the tower began to fall. */
  toppled: number | null;
  /** Whether the player has the helping hand. */
  helped: boolean;
}

/** Distances are in block widths. `along` is positive to the east or south. */
export type Command =
  | { kind: "tap"; id: number; sense: number }
  | { kind: "grip"; id: number }
  /** Where the pointer is, from where it gripped. */
  | { kind: "pull"; along: number; aside: number }
  /** After a `cancelled` press, the helping hand stops at once. */
  | { kind: "release"; cancelled?: boolean }
  /** Moves a hovering block by this much. */
  | { kind: "steer"; x: number; z: number }
  /** `at` is the point on the tower's top that was tapped. Only the helping hand reads it. */
  | { kind: "lay"; at?: { x: number; z: number } };

export type Phase =
  "free" | "testing" | "pulling" | "carrying" | "hovering" | "lowering" | "settling" | "laid" | "falling" | "fallen";

export type Feel = "loose" | "snug" | "tight";

export type SimulationEvent =
  | { kind: "felt"; id: number; feel: Feel; force: number }
  /** A block that may not be taken has come as far as it will. */
  | { kind: "barred"; id: number }
  /** The helping hand has let go of a tight block. The next pull of that block goes on. */
  | { kind: "tight"; id: number }
  | { kind: "drawn"; id: number }
  /** The tower is still again after a test or a pull that was given up. */
  | { kind: "rested"; id: number }
  | { kind: "laid"; id: number; slot: number }
  | { kind: "toppled"; id: number }
  | { kind: "fallen"; id: number };

/** An event, with the data that the host needs to store it. */
export type StorableEvent = SimulationEvent & { poses?: number[][]; motion?: MoveMotion };

/** A block that a bot would take, and the slots that it would lay it in. */
export interface Choice {
  id: number;
  slots: number[];
}

export interface Bot {
  level: BotLevel;
  /** Best first. */
  choices: Choice[];
  seed: number;
}

/** The state of the simulation, for drawing. */
export interface SimulationState {
  frame: Frame;
  phase: Phase;
  /** The block last touched. */
  id: number | null;
  drawn: boolean;
  /** The block that the helping hand has let go of because it is tight, until the next touch. */
  tight: number | null;
  /** How hard the hand is pulling, from 0 to 1. */
  strain: number;
  /** While a block hovers: the free slots, and where it would come down. */
  slots: Pose[];
  landing: Pose | null;
}

/** `run` numbers the turns, so that a late message about an earlier turn can be ignored. `at` is a shared time. */
export type ToWorker =
  | { kind: "collapse"; collapse: Collapse }
  | { kind: "start"; run: number; setup: Setup; bot?: Bot }
  | { kind: "stop" }
  | { kind: "hurry" }
  | { kind: "command"; command: Command; at: number };

export interface FromWorker {
  run: number;
  report: SimulationState;
  news: StorableEvent[];
  /** The device cannot keep up. */
  slow: boolean;
}
