import { Rule, Rulings } from "../../ui/Rule";
import { Card } from "./Card";
import { towerOf } from "./geometry";
import { BlocksSketch } from "./Sketch";

const RULINGS = ["corner", "balance", "way-in", "refusal", "fourth-floor", "stuck", "pile", "end"];

export function Rules() {
  return (
    <>
      <Rule topic="angles.rules.cards">
        <Card card="ES" side="words" reading="corner" />
        <Card card="ES" side="picture" reading="corner" />
      </Rule>
      <Rule topic="angles.rules.place">
        <BlocksSketch blocks={towerOf("ES@a3.1")} />
      </Rule>
      <Rule topic="angles.rules.miss">
        <Card card="UE" side="picture" reading="corner" />
        <BlocksSketch blocks={towerOf("UE@b1.1")} />
      </Rule>
      <Rule topic="angles.rules.lift">
        <BlocksSketch blocks={towerOf("EU@a4.1 US@b4.2 NW@d1.1 WU@c3.1")} />
      </Rule>
      <Rule topic="angles.rules.win">
        <BlocksSketch blocks={towerOf("NW@d1.1 SW@c4.1 US@b3.1 UN@a1.1 SD@d4.2 WN@c2.2 DN@b1.3 DS@a3.3 DE@a4.3")} />
      </Rule>
      <Rulings keys={RULINGS.map((ruling) => `angles.ruling.${ruling}`)} />
    </>
  );
}
