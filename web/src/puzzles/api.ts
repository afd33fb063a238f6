/** The puzzles' routes. They store nothing, so each request carries the player's own moves so far. */
import { call } from "../api/client";
import type { View } from "../api/types";

export const LEVELS = { tower: ["easy", "medium", "hard"], stacko: ["1", "2", "3"], angles: ["1", "2", "3"] } as const;
export type Kind = keyof typeof LEVELS;

export type Position = Pick<
  View,
  "game" | "options" | "moves" | "movers" | "to_move" | "legal" | "over" | "winners" | "board"
>;

export interface Puzzle {
  kind: Kind;
  level: string;
  /** The player's own moves: the cards left, or the n of a win in n. */
  goal: number;
  position: Position;
}

export interface Step {
  status: "playing" | "solved" | "wrong" | "stuck";
  /** After the player's move, and after each reply to it. */
  positions: Position[];
}

/** The moves that solve the puzzle after the first `keep` of the player's. */
export interface Solution {
  keep: number;
  moves: string[];
}

/** The problems after which the same request may succeed. */
export const PASSING = ["offline", "too-many-requests", "search-lost"];

/** A search may have to wait for others, and the first for the compiler. */
const SEARCH_MS = 600_000;
const STEP_MS = 30_000;

const pathOf = (name: string): string => `puzzles/${encodeURIComponent(name)}`;

export const fetchPuzzle = (name: string): Promise<Puzzle> => call(pathOf(name), undefined, undefined, SEARCH_MS);

export const fetchStep = (name: string, moves: string[]): Promise<Step> =>
  call(`${pathOf(name)}/moves`, undefined, { moves }, STEP_MS);

export const fetchSolution = (name: string, moves: string[]): Promise<Solution> =>
  call(`${pathOf(name)}/solution`, undefined, { moves }, SEARCH_MS);
