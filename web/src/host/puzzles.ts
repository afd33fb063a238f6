/** The puzzles' routes. They store nothing, so each request carries the player's own moves so far. */
import { get, onDevice, post, SEARCH_MS } from "./client";
import type { Puzzle, PuzzleSolution, PuzzleStep } from "./types";

const STEP_MS = 30_000;
const SERVER_SEEDS = 10_000_000;

const pathOf = (name: string): string => `puzzles/${encodeURIComponent(name)}`;

/** How many puzzles each level has. Their seeds count up from 0. The device has only those of its book. */
export async function fetchSeeds(): Promise<number> {
  return onDevice.peek() ? (await get<{ seeds: number }>("puzzles", { timeoutMs: SEARCH_MS })).seeds : SERVER_SEEDS;
}

export const fetchPuzzle = (name: string): Promise<Puzzle> => get(pathOf(name), { timeoutMs: SEARCH_MS });

export const fetchStep = (name: string, moves: string[]): Promise<PuzzleStep> =>
  post(`${pathOf(name)}/moves`, { moves }, { timeoutMs: STEP_MS });

export const fetchSolution = (name: string, moves: string[]): Promise<PuzzleSolution> =>
  post(`${pathOf(name)}/solution`, { moves }, { timeoutMs: SEARCH_MS });
