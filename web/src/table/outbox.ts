/** Moves that the server has not answered yet. They are kept so that even a reload with no connection loses none. */
import { ApiError, problemOf, type TableApi } from "../api/client";
import type { Problem } from "../api/types";
import { randomId } from "../app/random";
import { stored } from "../app/storage";

interface Letter {
  key: string;
  table: string;
  action: "moves" | "touch";
  body: object;
}

const letters = stored<Letter[]>("outbox", []);

function drop(key: string): void {
  letters.value = letters.peek().filter((letter) => letter.key !== key);
}

/** Keeps a request until the returned function is called. */
export function keep(table: string, action: Letter["action"], body: object): () => void {
  const key = randomId();
  letters.value = [...letters.peek(), { key, table, action, body }];
  return () => drop(key);
}

/** Sends what an earlier page left behind. Gives the refusal, if the game has moved on without it. */
export async function sendLeftovers(table: string, api: TableApi): Promise<Problem | null> {
  let refusal: Problem | null = null;
  for (const { key, action, body } of letters.peek().filter((letter) => letter.table === table)) {
    try {
      if (!refusal) await api.post(action, body);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status >= 500) throw error;
      refusal = problemOf(error);
    }
    drop(key);
  }
  return refusal;
}
