import { expect, it } from "vitest";
import type { AnglesView } from "../../host/types";
import { COLOURS } from "../../lib/looks";
import { colouredBlocks, heldColour } from "./colours";
import { colourOf } from "./drawing";
import { cubes, distance, pieceOf, towerOf } from "./geometry";

const PERFECT =
  "NW@d1.1 SW@c4.1 US@b3.1 UN@a1.1 SD@d4.2 WN@c2.2 DN@b1.3 DS@a3.3 DE@a4.3 ND@c1.3 UW@c4.2 SU@d4.3 " +
  "DW@d1.4 SE@a4.4 WU@d3.4 EU@b2.4 UE@a1.4 ES@b4.5 NE@c1.5 NU@a2.5 WD@d2.6 ED@b1.6 WS@d4.6 EN@a3.6";

function viewAfter(written: string, names = ["Ana", "Bo"]): AnglesView {
  const moves = written.split(" ");
  return {
    moves,
    movers: moves.map((_, ply) => ply % names.length),
    seats: names.map((name) => ({ name })),
    players: [{ colour: "orange" }, { colour: "teal" }],
    board: { blocks: towerOf(moves.filter((move) => !move.includes("=")).join(" ")) },
  } as AnglesView;
}

it("gives a block its builder's colour, also after a miss", () => {
  const colours = colouredBlocks(viewAfter("ES@a1.1=NE NW@d1.1 UN@a1.1")).map(({ colour }) => colour);
  expect(colours).toEqual([COLOURS.teal.fill, COLOURS.orange.fill]);
});

it("gives no two touching blocks of a perfect tower the same shade", () => {
  const blocks = colouredBlocks(viewAfter(PERFECT));
  const twins = blocks.flatMap((a, index) =>
    blocks.slice(0, index).flatMap((b) => (a.colour === b.colour ? [[cubes(a), cubes(b)] as const] : [])),
  );
  expect(twins.length).toBeGreaterThan(0);
  expect(twins.filter(([a, b]) => a.some((own) => b.some((other) => distance(own, other) === 1)))).toEqual([]);
});

it("keeps each card's own colour alone and in a puzzle, however the block is turned", () => {
  for (const names of [["Ana"], ["", ""]]) {
    const view = viewAfter("NW@d1.1", names);
    expect(colouredBlocks(view)[0]?.colour).toBe(colourOf("NW"));
    expect(heldColour(view, 0, "ES", pieceOf("EN@a1.1"))).toBe(colourOf("ES"));
  }
});
