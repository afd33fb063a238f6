import type { JSX } from "preact";
import { Rule, Rulings } from "../ui/Rule";
import { Card } from "./Card";
import { blockCubes } from "./drawing";
import { height, pointOf } from "./geometry";
import { TowerSketch } from "./Sketch";

const RULINGS = ["corner", "balance", "way-in", "refusal", "fourth-floor", "stuck", "pile", "end"];

function Tower({ moves }: { moves: string }): JSX.Element {
  const blocks = moves.split(" ").map((move) => ({ card: move.slice(0, 2), cell: move.slice(3) }));
  const cubes = blocks.flatMap(({ card, cell }) => blockCubes(card, pointOf(cell)));
  return <TowerSketch cubes={cubes} floors={height(blocks)} />;
}

export function Rules(): JSX.Element {
  return (
    <>
      <Rule topic="angles.rules.cards">
        <Card card="ES" side="words" reading="corner" />
        <Card card="ES" side="picture" reading="corner" />
      </Rule>
      <Rule topic="angles.rules.place">
        <Tower moves="ES@a3.1" />
      </Rule>
      <Rule topic="angles.rules.miss">
        <Card card="UE" side="picture" reading="corner" />
        <Tower moves="UE@b1.1" />
      </Rule>
      <Rule topic="angles.rules.lift">
        <Tower moves="EU@a4.1 US@b4.2 NW@d1.1 WU@c3.1" />
      </Rule>
      <Rule topic="angles.rules.win">
        <Tower moves="NW@d1.1 SW@c4.1 US@b3.1 UN@a1.1 SD@d4.2 WN@c2.2 DN@b1.3 DS@a3.3 DE@a4.3" />
      </Rule>
      <Rulings keys={RULINGS.map((ruling) => `angles.ruling.${ruling}`)} />
    </>
  );
}
