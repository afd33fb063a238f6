import { expect, test, vi } from "vitest";
import { hurried, sleep } from "../lib/sleep";
import { Playback } from "./playback";

const view = (version, moves, game_number = 1) => ({
  version,
  revision: version,
  you: [],
  moves: [...moves],
  game_number,
  over: false,
  to_move: null,
});

function watch(first, line = "abcdef") {
  const seen = [];
  const playback = new Playback(first, async (ply) => view(playback.latest.value.version, line.slice(0, ply)));
  playback.attach({
    show: (shown) => seen.push(`show ${shown.moves.join("")}`),
    animate: async (_, after) => void seen.push(`act ${after.moves.join("")}`),
  });
  const rest = () => vi.waitFor(() => expect(playback.animating.value).toBe(false));
  return { playback, seen, rest };
}

test("moves that were missed are fetched and animated in order", async () => {
  const { playback, seen, rest } = watch(view(0, ""));
  playback.receive(view(3, "abc"));
  await rest();
  expect(seen).toEqual(["show ", "act a", "act ab", "act abc"]);
  expect(playback.current.value).toBe(true);
});

test("a repeated or late view changes nothing", async () => {
  const { playback, seen, rest } = watch(view(2, "ab"));
  playback.receive(view(2, "ab"));
  playback.receive(view(1, "a"));
  await rest();
  expect(seen).toEqual(["show ab"]);
});

test("a take-back, another line and a rematch are shown at once", async () => {
  const { playback, seen, rest } = watch(view(2, "ab"));
  for (const next of [view(3, "a"), view(6, "xy"), view(7, "xyz", 2)]) {
    playback.receive(next);
    await rest();
  }
  expect(seen).toEqual(["show ab", "show a", "show xy", "show xyz"]);
});

test("looking back holds still while the game goes on, and the way back is one jump", async () => {
  const { playback, seen, rest } = watch(view(3, "abc"));
  playback.lookAt(0);
  await rest();
  playback.lookAt(1);
  await rest();
  playback.receive(view(4, "abcd"));
  await rest();
  expect(playback.current.value).toBe(false);
  playback.lookAt(4);
  await rest();
  expect(seen).toEqual(["show abc", "show ", "act a", "show abcd"]);
});

test("a change to the seats alone redraws nothing", async () => {
  const { playback, seen, rest } = watch(view(2, "ab"));
  playback.receive({ ...view(2, "ab"), revision: 3 });
  await rest();
  expect([seen, playback.shown.value.revision]).toEqual([["show ab"], 3]);
});

test("a tap cuts a bot's pauses short, and a person's turn is never hurried", async () => {
  const seats = [{ bot: "easy" }, { bot: null }];
  const playback = new Playback({ ...view(0, ""), seats, to_move: 0 });
  playback.attach({ show: () => undefined, animate: () => sleep(3_600_000) });
  playback.receive({ ...view(1, "a"), seats, to_move: 1 });
  playback.hurry();
  await vi.waitFor(() => expect(playback.current.value).toBe(true), 4000);
  playback.hurry();
  expect(hurried.value).toBe(false);
});
