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
        <Tower moves="EN@a2.1" />
      </Rule>
      <Rule topic="angles.rules.lift">
        <Tower moves="UN@a2.1 UW@d2.1 WS@c3.2" />
      </Rule>
      <Rule topic="angles.rules.win">
        <Tower moves="EN@a1.1 WS@d4.1 NU@d1.1 UE@a4.1 SE@b3.2 WU@d3.3" />
      </Rule>
      <Rulings keys={RULINGS.map((ruling) => `angles.ruling.${ruling}`)} />
    </>
  );
}
